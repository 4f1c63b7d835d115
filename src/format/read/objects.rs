//! Finds the JSON objects in a stream of text.

/// Where the stream is so far.
#[derive(Default)]
pub(super) struct Objects {
    depth: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Objects {
    /// Turns all that is outside the objects into spaces, and says whether an object ended.
    pub(super) fn blank_all_else(&mut self, bytes: &mut [u8]) -> bool {
        let is_plain = || !bytes.iter().fold(false, |found, byte| found | matches!(byte, b'{' | b'}' | b'"'));
        if self.depth > 0 && !self.in_string && is_plain() {
            return false;
        }
        let mut has_ended = false;
        for byte in bytes {
            match *byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' if self.in_string => self.is_escaped = true,
                b'"' if self.depth > 0 => self.in_string = !self.in_string,
                _ if self.in_string => {}
                b'{' => self.depth += 1,
                b'\n' => {}
                _ if self.depth == 0 => *byte = b' ',
                b'}' => {
                    self.depth -= 1;
                    has_ended |= self.depth == 0;
                }
                _ => {}
            }
        }
        has_ended
    }
}
