pub(super) fn explain(_: &crate::Question, _: &crate::check::Finding) -> (String, crate::check::Region) {
    unimplemented!()
}
