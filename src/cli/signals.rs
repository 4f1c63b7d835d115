//! Ctrl-C, Ctrl-Z and their kin.

/// Calls `interrupt`, on a thread of its own, each time that the process is asked to end.
#[cfg(unix)]
pub(super) fn listen(interrupt: impl Fn() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    let heeded = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            if signal == SIGTSTP {
                // If this process cannot be suspended, all simply go on.
                let _ = knightsat::SolverCommand::suspend_during(|| emulate_default_handler(SIGTSTP));
            } else {
                interrupt();
            }
        }
    })?;
    Ok(())
}

/// `nohup`, and a script that runs a job in the background, protect it by having it ignore signals.
#[cfg(unix)]
#[expect(unsafe_code, reason = "neither the standard library nor the crates for signals can ask this safely")]
fn is_ignored(signal: i32) -> bool {
    use nix::libc;

    // SAFETY: All zeros are a valid `sigaction`, and without a new action the call only fills in the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub(super) fn listen(interrupt: impl Fn() + Send + 'static) -> std::io::Result<()> {
    ctrlc::set_handler(interrupt).map_err(std::io::Error::other)
}
