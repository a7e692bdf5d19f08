//! A running `ctxkit dashboard`, and a client that sends exactly the bytes that a test gives it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::Sandbox;

pub struct Server {
    child: Child,
    pub host: String,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Server {
    pub fn start(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.command(&["ctxkit", "dashboard"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = url.strip_prefix("http://").unwrap().trim_end_matches('/').split_once('/').unwrap();
        Self { child, host: host.into(), token: token.into() }
    }

    /// `headers` are whole lines, the Host header among them.
    pub fn send(&self, method: &str, path: &str, headers: &[&str], body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        let length = body.len();
        let request =
            format!("{method} {path} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        Response { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head: head.into(), body: body.into() }
    }

    /// As the page asks: `name` is relative to it.
    pub fn ask(&self, method: &str, name: &str, body: &str) -> Response {
        self.send(method, &format!("/{}/{name}", self.token), &[&format!("Host: {}", self.host)], body)
    }

    pub fn post(&self, fields: Value) -> Response {
        self.ask("POST", "api", &fields.to_string())
    }

    /// The result of an action that must succeed.
    #[track_caller]
    pub fn ok(&self, action: &str, input: Value) -> Value {
        let response = self.post(json!({ "action": action, "input": input }));
        assert_eq!(response.status, 200, "{action}: {}", response.body);
        response.json()["result"].take()
    }

    /// The message of an action that must fail with `status`.
    #[track_caller]
    pub fn refused(&self, status: u16, action: &str, input: Value) -> String {
        let response = self.post(json!({ "action": action, "input": input }));
        assert_eq!((response.status, &response.json()["ok"]), (status, &json!(false)), "{action}: {}", response.body);
        response.json()["error"].as_str().unwrap().into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
