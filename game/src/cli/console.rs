//! `serve --console`: an operator's orders, a line each on standard input.

use std::sync::mpsc::{self, Receiver};

use chicane_data::quoted;
use chicane_net::{Order, Server};
use log::{info, warn};

pub(super) struct Console(Receiver<String>);

impl Console {
    pub(super) fn open() -> Self {
        let (typed, lines) = mpsc::sync_channel(16);
        std::thread::spawn(move || {
            std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| typed.send(line))
        });
        Self(lines)
    }

    /// Carries out the next line, if one has come. Answers go to the log.
    pub(super) fn update(&self, server: &mut Server) {
        let Ok(line) = self.0.try_recv() else { return };
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match (word, rest.trim()) {
            ("", _) => {}
            ("players", "") => {
                info!("Players: {}", server.members().count());
                server.members().for_each(|(name, address)| info!("{name} from {address}"));
            }
            ("say", text) if !text.is_empty() => _ = server.obey(Order::Say(text.to_owned())),
            ("remove", name) => {
                if !server.obey(Order::Remove(name.to_owned())) {
                    warn!("Nobody here is called {}", quoted(name));
                }
            }
            _ => warn!(
                "{} is no order. There are `players`, `say TEXT` and `remove NAME`",
                quoted(&line)
            ),
        }
    }
}
