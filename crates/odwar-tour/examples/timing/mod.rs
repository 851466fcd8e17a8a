//! Time measurement and argument parsing for the benchmark examples.

use std::fmt::Debug;
use std::str::FromStr;
use std::time::Duration;

/// The name of the clock. A thread's processor time does not depend on the machine's load.
pub const CLOCK: &str = if cfg!(unix) { "this thread's processor time" } else { "wall time" };

#[cfg(unix)]
pub fn measure_time<T>(task: impl FnOnce() -> T) -> (T, Duration) {
    let now = || {
        let mut time = std::mem::MaybeUninit::uninit();
        // SAFETY: the pointer is to a `timespec`, which the call has filled if it returns 0.
        let time = unsafe {
            assert_eq!(libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, time.as_mut_ptr()), 0);
            time.assume_init()
        };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    };
    let start = now();
    (task(), now() - start)
}

#[cfg(not(unix))]
pub fn measure_time<T>(task: impl FnOnce() -> T) -> (T, Duration) {
    let start = std::time::Instant::now();
    (task(), start.elapsed())
}

/// The number on the command line.
pub fn parse_argument<T: FromStr<Err: Debug>>(default: T) -> T {
    std::env::args().nth(1).map_or(default, |text| text.parse().expect("a number"))
}
