//! `--proof DIR`: the files that let others check a "no tour", or a bound.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use knightsat::{Answer, Basis, Best, Error, Format, NoTour, Question, VeriPb};

use super::Terminal;
use super::output::Output;
use super::terminal::Tone;

/// Every file that a proof can have. Those that a new proof lacks must not stay beside it.
const NAMES: [&str; 5] = ["answer.json", "formula.cnf", "proof.lrat", "model.opb", "proof.pbp"];

pub(super) struct ProofFolder<'t> {
    path: PathBuf,
    terminal: &'t Terminal,
    written: Vec<(&'static str, Output<'t>)>,
}

impl<'t> ProofFolder<'t> {
    /// Call this before the long work, so that a bad path fails at once.
    pub(super) fn open(path: &Path, terminal: &'t Terminal) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        Ok(Self { path: path.to_owned(), terminal, written: Vec::new() })
    }

    pub(super) fn save(mut self, answer: &Answer) -> Result<()> {
        let proof = match answer {
            Answer::None(proof) => proof,
            Answer::Tour(_) => return self.leave("a tour leaves nothing to prove"),
            Answer::Unknown(_) => return self.leave("the question was not decided"),
        };
        self.write("answer.json", |out| answer.write(Format::Json, out))?;
        if proof.is_refutation() {
            self.write("formula.cnf", |out| proof.write_formula(out))?;
            self.write("proof.lrat", |out| proof.write_lrat(out))?;
        }
        self.finish_with(proof.to_veripb())
    }

    pub(super) fn save_bound(mut self, best: &Best) -> Result<()> {
        if best.basis() != Basis::Certificate {
            return self.leave("the bound rests on an exhaustive search");
        }
        self.write("answer.json", |out| best.write(Format::Json, out))?;
        self.finish_with(best.to_veripb())
    }

    /// Adds the files for VeriPB, or says why there are none.
    fn finish_with(mut self, files: knightsat::Result<VeriPb>) -> Result<()> {
        match files {
            Ok(files) => {
                self.write("model.opb", |out| Ok(out.write_all(files.model().as_bytes())?))?;
                self.write("proof.pbp", |out| Ok(out.write_all(files.proof().as_bytes())?))?;
                self.finish("")
            }
            Err(Error::Limit(why)) => self.finish(&format!("; no model.opb or proof.pbp, as {why}")),
            Err(error) => Err(error.into()),
        }
    }

    /// Each of a survey's proofs is an answer of its own, with a name that says which question it settles.
    pub(super) fn save_each(self, proofs: &[NoTour], name: impl Fn(&Question) -> String) -> Result<()> {
        for proof in proofs {
            let output = Output::file(&self.path.join(name(proof.question()) + ".json"), self.terminal)?;
            output.write(|out| Answer::None(proof.clone()).write(Format::Json, out))?;
        }
        let files = match proofs {
            [] => "nothing, as no verdict is \"none\"".into(),
            [proof] => name(proof.question()) + ".json",
            [first, .., last] => {
                format!("{} answers, {}.json to {}.json", proofs.len(), name(first.question()), name(last.question()))
            }
        };
        let others = fs::read_dir(&self.path)?.count().saturating_sub(proofs.len());
        let remark =
            if others > 0 { "; the other files there are from before, and no part of this survey" } else { "" };
        self.terminal.say(Tone::Plain, "proof", format_args!("wrote to {}: {files}{remark}", self.path.display()));
        Ok(())
    }

    /// The file appears with the others, at [`Self::finish`].
    fn write(&mut self, name: &'static str, write: impl FnOnce(&mut dyn Write) -> knightsat::Result<()>) -> Result<()> {
        debug_assert!(NAMES.contains(&name));
        let mut output = Output::file(&self.path.join(name), self.terminal)?;
        output.pour(write)?;
        self.written.push((name, output));
        Ok(())
    }

    fn finish(self, remark: &str) -> Result<()> {
        let (names, outputs): (Vec<_>, Vec<_>) = self.written.into_iter().unzip();
        let mut removed = Vec::new();
        for name in NAMES.into_iter().filter(|name| !names.contains(name)) {
            let path = self.path.join(name);
            match fs::remove_file(&path) {
                Ok(()) => removed.push(name),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error).context(format!("cannot remove the earlier {}", path.display())),
            }
        }
        outputs.into_iter().try_for_each(Output::finish)?;
        let say = |message| self.terminal.say(Tone::Plain, "proof", message);
        say(format!("wrote to {}: {}{remark}", self.path.display(), in_words(&names)));
        if !removed.is_empty() {
            say(format!("removed an earlier proof's {}", in_words(&removed)));
        }
        Ok(())
    }

    /// An earlier proof may have taken hours, so only a new one replaces it.
    pub(super) fn leave(self, why: &str) -> Result<()> {
        let mut message = format!("{why}, so no file was written");
        if NAMES.iter().any(|name| self.path.join(name).exists()) {
            message += &format!("; the files in {} are from an earlier run", self.path.display());
        }
        self.terminal.say(Tone::Plain, "proof", message);
        Ok(())
    }
}

fn in_words(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.iter().format(", ")),
        _ => names.concat(),
    }
}
