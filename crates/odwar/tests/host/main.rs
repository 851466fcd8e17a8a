//! End-to-end tests of `odwar host`.

#[allow(dead_code)]
#[path = "../../examples/bot.rs"]
mod bot;
#[cfg(target_os = "linux")]
mod failures;
mod games;
mod limits;
#[cfg(target_os = "linux")]
mod proxy;
#[cfg(target_os = "linux")]
mod storage;
mod support;
