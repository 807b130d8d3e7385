//! The native shell's way to the web: HTTP and WebSockets, over TLS where the URL asks for it.

#![allow(clippy::disallowed_methods)]

use std::cell::RefCell;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use chicane_system::{HttpRequest, Network, Platform, Socket};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};
use ureq::config::ConfigBuilder;
use ureq::http::Uri;
use ureq::typestate::AgentScope;

const IDENTITY: &str = concat!("Chicane/", env!("CARGO_PKG_VERSION"));
/// To connect, and for a whole request, which may wait for other players' proofs.
const CONNECT_TIME: Duration = Duration::from_secs(5);
const REQUEST_TIME: Duration = Duration::from_secs(60);
/// Of a WebSocket's messages, and of those that wait to be sent, in bytes.
const LARGEST_MESSAGE: usize = 4096;
const LARGEST_BACKLOG: usize = 64 << 10;

struct WebClient;

/// Gives this thread, and the tasks that it spawns, the native platform with a way to the web.
pub(crate) fn enter() {
    let mut platform = Platform::NATIVE;
    platform.network = &WebClient;
    platform.enter();
}

/// With this system's TLS. A status is an answer, and not an error.
pub(crate) fn agent_config() -> ConfigBuilder<AgentScope> {
    ureq::Agent::config_builder().http_status_as_error(false).tls_config(tls::for_http())
}

trait Stream: Read + Write + Send {}
impl<T: Read + Write + Send> Stream for T {}

/// So that the socket can be told not to block once the handshakes, which own it, are over.
#[derive(Debug)]
struct SharedTcp(Arc<TcpStream>);

impl Read for SharedTcp {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&*self.0).read(buffer)
    }
}

impl Write for SharedTcp {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Network for WebClient {
    fn fetch(&self, request: &HttpRequest) -> io::Result<(u16, Vec<u8>)> {
        static AGENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
            // A redirect could send a player's lap anywhere.
            let config =
                agent_config().user_agent(IDENTITY).max_redirects(0).max_idle_connections(0);
            config
                .timeout_connect(Some(CONNECT_TIME))
                .timeout_global(Some(REQUEST_TIME))
                .build()
                .into()
        });
        let method = if request.body.is_some() { "POST" } else { "GET" };
        let call = ureq::http::Request::builder().method(method).uri(&request.url);
        let call =
            request.headers.iter().fold(call, |call, (name, value)| call.header(*name, value));
        let answer = match &request.body {
            Some(body) => call.body(&body[..]).map(|call| AGENT.run(call)),
            None => call.body(()).map(|call| AGENT.run(call)),
        };
        let mut answer = answer.map_err(io::Error::other)?.map_err(ureq::Error::into_io)?;
        let (mut bytes, most) = (Vec::new(), request.largest_answer);
        if answer.body_mut().as_reader().take(most as u64 + 1).read_to_end(&mut bytes)? > most {
            return Err(io::Error::other(format!("its answer is over {most} bytes")));
        }
        Ok((answer.status().as_u16(), bytes))
    }

    fn open_web_socket(&self, url: &str) -> io::Result<Box<dyn Socket>> {
        let uri: Uri = url.parse().map_err(io::Error::other)?;
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_secure = uri.scheme_str() == Some("wss");
        let port = uri.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
        let mut connected = Err(ErrorKind::NotFound.into());
        for address in (host, port).to_socket_addrs()? {
            connected = connected.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIME));
        }
        let tcp = Arc::new(connected?);
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(CONNECT_TIME))?;
        let shared = SharedTcp(tcp.clone());
        let stream = if is_secure { tls::wrap(host, shared)? } else { Box::new(shared) };
        let config = WebSocketConfig::default()
            .read_buffer_size(LARGEST_MESSAGE)
            .write_buffer_size(0)
            .max_write_buffer_size(LARGEST_BACKLOG)
            .max_frame_size(Some(LARGEST_MESSAGE))
            .max_message_size(Some(LARGEST_MESSAGE));
        let (socket, _) = tungstenite::client::client_with_config(uri, stream, Some(config))
            .map_err(|error| io::Error::other(error.to_string()))?;
        tcp.set_nonblocking(true)?;
        let addresses = [tcp.local_addr()?, tcp.peer_addr()?];
        Ok(Box::new(Messages { socket: RefCell::new(socket), addresses }))
    }
}

/// A WebSocket whose binary messages are datagrams.
struct Messages {
    socket: RefCell<WebSocket<Box<dyn Stream>>>,
    /// Its own, and its peer's.
    addresses: [SocketAddr; 2],
}

fn io_error(error: tungstenite::Error) -> io::Error {
    if let tungstenite::Error::Io(error) = error { error } else { io::Error::other(error) }
}

impl Socket for Messages {
    /// What would block is kept, and goes with the next.
    fn send(&self, datagram: &[u8], _: Option<SocketAddr>) -> io::Result<usize> {
        let sent = self.socket.borrow_mut().send(Message::binary(datagram.to_vec()));
        sent.map(|()| datagram.len()).map_err(io_error)
    }

    /// Any other kind of message is an empty datagram.
    fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let length = match self.socket.borrow_mut().read().map_err(io_error)? {
            Message::Binary(datagram) => (&datagram[..]).read(buffer)?,
            _ => 0,
        };
        Ok((length, self.addresses[1]))
    }

    fn address(&self) -> io::Result<SocketAddr> {
        Ok(self.addresses[0])
    }
}

#[cfg(windows)]
mod tls {
    use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

    use super::*;

    pub(super) fn for_http() -> TlsConfig {
        let config = TlsConfig::builder().provider(TlsProvider::NativeTls);
        config.root_certs(RootCerts::PlatformVerifier).build()
    }

    pub(super) fn wrap(host: &str, tcp: SharedTcp) -> io::Result<Box<dyn Stream>> {
        let connector = native_tls::TlsConnector::new().map_err(io::Error::other)?;
        Ok(Box::new(connector.connect(host, tcp).map_err(io::Error::other)?))
    }
}

#[cfg(not(windows))]
mod tls {
    use rustls::crypto::CryptoProvider;
    use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
    use ureq::tls::{Certificate, PemItem, RootCerts, TlsConfig, parse_pem};

    use super::*;

    /// Its successor is post-quantum, which a game does not need, and takes minutes to build.
    #[allow(deprecated)]
    fn provider() -> CryptoProvider {
        rustls::crypto::ring::default_provider()
    }

    /// Those in `SSL_CERT_FILE`, which replace the built-in ones as they do for OpenSSL.
    fn own_roots() -> Option<Vec<Certificate<'static>>> {
        let file = std::fs::read(std::env::var_os("SSL_CERT_FILE")?).ok()?;
        let certificate =
            |item| if let Ok(PemItem::Certificate(it)) = item { Some(it) } else { None };
        Some(parse_pem(&file).filter_map(certificate).collect())
    }

    pub(super) fn for_http() -> TlsConfig {
        _ = provider().install_default();
        TlsConfig::builder().root_certs(own_roots().map_or(RootCerts::WebPki, Into::into)).build()
    }

    pub(super) fn wrap(host: &str, tcp: SharedTcp) -> io::Result<Box<dyn Stream>> {
        let mut roots = RootCertStore::empty();
        match own_roots() {
            Some(own) => _ = roots.add_parsable_certificates(own.iter().map(|it| it.der().into())),
            None => roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned()),
        }
        let config = ClientConfig::builder_with_provider(provider().into())
            .with_safe_default_protocol_versions();
        let config =
            config.map_err(io::Error::other)?.with_root_certificates(roots).with_no_client_auth();
        let name = host.to_owned().try_into().map_err(io::Error::other)?;
        let connection = ClientConnection::new(Arc::new(config), name).map_err(io::Error::other)?;
        Ok(Box::new(StreamOwned::new(connection, tcp)))
    }
}
