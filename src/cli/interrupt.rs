//! Removes unfinished outputs when the run is interrupted.

/// From now on, Ctrl-C and `kill` clear up before they end the process.
#[cfg(unix)]
pub(super) fn clear_up_on_interrupt() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    // Without the handler an interrupt leaves a hidden directory, which is no reason to stop.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Dying of the signal itself tells a calling shell to stop too.
            crate::bundle::abandon_all(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
        }
    });
}

/// From now on, Ctrl-C clears up before it ends the process.
#[cfg(not(unix))]
pub(super) fn clear_up_on_interrupt() {
    let _ = ctrlc::set_handler(|| crate::bundle::abandon_all(|| std::process::exit(130)));
}
