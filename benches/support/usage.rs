//! What a running process has used, from Linux's /proc.

/// Of the times there.
const JIFFIES_A_SECOND: f64 = 100.0;

/// All are 0 for a process that has ended.
#[allow(dead_code, reason = "each benchmark reads its own")]
pub(crate) struct Usage {
    pub(crate) cpu_seconds: f64,
    pub(crate) resident_mb: f64,
    pub(crate) peak_mb: f64,
}

pub(crate) fn of(process: u32) -> Usage {
    let read =
        |name| std::fs::read_to_string(format!("/proc/{process}/{name}")).unwrap_or_default();
    let (stat, status) = (read("stat"), read("status"));
    let jiffies: f64 = stat.split(' ').skip(13).take(2).flat_map(str::parse::<f64>).sum();
    let megabytes = |field| {
        let kibibytes = status.split_whitespace().skip_while(|it| *it != field).nth(1);
        kibibytes.and_then(|it| it.parse().ok()).unwrap_or(0.0) * 1.024e-3
    };
    Usage {
        cpu_seconds: jiffies / JIFFIES_A_SECOND,
        resident_mb: megabytes("VmRSS:"),
        peak_mb: megabytes("VmHWM:"),
    }
}
