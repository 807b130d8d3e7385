//! A browser's WebSockets and requests.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};

use chicane_system::{HttpRequest, Network, Socket};
use wasm_bindgen::prelude::*;

use crate::browser::Browser;

// A socket belongs to the thread that opened it, which is the game's.
#[wasm_bindgen(raw_module = "./network.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn open_socket(url: &str) -> Result<u32, JsValue>;
    fn send_datagram(socket: u32, bytes: &[u8]);
    /// It fails once the socket has closed, and all has been read.
    #[wasm_bindgen(catch)]
    fn next_datagram(socket: u32) -> Result<Option<Vec<u8>>, JsValue>;
    fn close_socket(socket: u32);

    type Answer;
    /// `headers` has each name and then its value.
    #[wasm_bindgen(catch)]
    fn request(
        url: &str,
        headers: Vec<String>,
        body: Option<&[u8]>,
        largest: usize,
    ) -> Result<Answer, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn status(this: &Answer) -> u16;
    #[wasm_bindgen(method, getter)]
    fn body(this: &Answer) -> Vec<u8>;
}

/// `worker/network.ts` throws its causes as strings.
fn failure(thrown: JsValue) -> io::Error {
    io::Error::other(thrown.as_string().unwrap_or_default())
}

impl Network for Browser {
    fn open_web_socket(&self, url: &str) -> io::Result<Box<dyn Socket>> {
        Ok(Box::new(WebSocket(open_socket(url).map_err(failure)?)))
    }

    fn fetch(
        &self,
        HttpRequest { url, headers, body, largest_answer, .. }: &HttpRequest,
    ) -> io::Result<(u16, Vec<u8>)> {
        let headers = headers.iter().flat_map(|(name, value)| [(*name).to_owned(), value.clone()]);
        let answer =
            request(url, headers.collect(), body.as_deref(), *largest_answer).map_err(failure)?;
        Ok((answer.status(), answer.body()))
    }
}

struct WebSocket(u32);

impl Socket for WebSocket {
    fn send(&self, datagram: &[u8], _: Option<SocketAddr>) -> io::Result<usize> {
        send_datagram(self.0, datagram);
        Ok(datagram.len())
    }

    fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let datagram = next_datagram(self.0).map_err(failure)?.ok_or(ErrorKind::WouldBlock)?;
        Ok((io::Read::read(&mut &datagram[..], buffer)?, self.address()?))
    }

    /// A page is told of neither end's.
    fn address(&self) -> io::Result<SocketAddr> {
        Ok((Ipv4Addr::UNSPECIFIED, 0).into())
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        close_socket(self.0);
    }
}
