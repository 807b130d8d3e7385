//! Hands freed memory back to the system.
#![allow(unsafe_code)]

/// Call this after building a race. glibc keeps what each thread has freed for that thread alone,
/// so without it a long run's memory creeps up to several tracks' worth.
pub fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_TRIM_THRESHOLD: c_int = -1;
        const M_MMAP_THRESHOLD: c_int = -3;
        // SAFETY: these are glibc's own signatures, and the calls have no preconditions.
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
            safe fn malloc_trim(pad: usize) -> c_int;
        }
        // Left alone, these grow with the largest block that has been freed, such as a photograph,
        // until each thread keeps up to 64 MB at the top of its heap, which no trim reaches.
        mallopt(M_TRIM_THRESHOLD, 4 << 20);
        mallopt(M_MMAP_THRESHOLD, 4 << 20);
        malloc_trim(0);
    }
}
