//! Hands freed memory back to the system.
#![allow(unsafe_code)]

/// Call this after building a race. glibc keeps what each thread has freed for that thread alone,
/// so without it a long run's memory creeps up to several tracks' worth.
pub fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is glibc's own signature, and the call has no preconditions.
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
