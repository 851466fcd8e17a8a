//! Thread priority for background work.

/// Adds to the niceness of this thread and of those that it spawns. Only Linux has a niceness for
/// each thread, so elsewhere this does nothing.
pub fn lower_thread_priority(niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(niceness);
    #[cfg(not(target_os = "linux"))]
    let _ = niceness;
}
