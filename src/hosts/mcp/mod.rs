//! The Model Context Protocol, on its official SDK. This is the only host that needs an async runtime.

mod input;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use crate::agent::tools::{self, Caller, Definition, Effect};
use crate::base::home::Home;
use crate::memory::without_frame;

const INSTRUCTIONS: &str = "Memory and notes that the user's coding agents share. \
    Where a tool's output says `vctx-page read ID`, vctx_read returns the folded lines.";

/// Claude Code cuts longer instructions, in mid-sentence.
const MAX_INSTRUCTIONS_BYTES: usize = 2000;

/// Whose store and workspace the tools act on.
pub struct Client {
    home: Home,
    folder: PathBuf,
    session: Option<String>,
}

impl Client {
    /// Fails if `session` cannot name one.
    pub fn new(home: Home, folder: PathBuf, session: Option<String>) -> Result<Self> {
        crate::agent::pages::Pages::new(&home, session.as_deref(), Default::default())?;
        Ok(Self { home, folder, session })
    }

    pub fn memory_to_inject(&self) -> Result<Option<String>> {
        let memory = self.caller().memory()?.opening(MAX_INSTRUCTIONS_BYTES - INSTRUCTIONS.len(), false)?;
        Ok(memory.map(|text| without_frame(&text).into()))
    }

    fn caller(&self) -> Caller<'_> {
        Caller { home: &self.home, host: "mcp", session: self.session.as_deref(), cwd: Some(&self.folder) }
    }
}

struct Server {
    client: Arc<Client>,
    instructions: Option<String>,
    tools: Vec<Definition>,
}

/// Serves a client that has nothing else of ctxkit, until it closes stdin.
///
/// `memory` goes in the instructions, which most clients show their model.
pub fn serve_alone(client: Client, memory: Option<String>) -> Result<()> {
    let instructions = memory.map_or(INSTRUCTIONS.into(), |memory| format!("{INSTRUCTIONS}\n\n{memory}"));
    serve(Server { client: Arc::new(client), instructions: Some(instructions), tools: tools::all() })
}

/// Serves a host whose hooks tell the model all that it needs, until it closes stdin.
pub fn serve_beside_hooks(client: Client) -> Result<()> {
    let tools = tools::offered(&client.home);
    serve(Server { client: Arc::new(client), instructions: None, tools })
}

fn serve(server: Server) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let served = runtime.block_on(async {
        match server.serve((input::readable_messages(), tokio::io::stdout())).await {
            Ok(running) => running.waiting().await.map(drop).context("the server crashed"),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(err) => Err(err).context("stdin is not from an MCP client"),
        }
    });
    // A read of stdin cannot be cancelled, and must not hold the process.
    runtime.shutdown_background();
    served
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let info = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("ctxkit", env!("CARGO_PKG_VERSION")));
        match &self.instructions {
            Some(instructions) => info.with_instructions(instructions),
            None => info,
        }
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(declare).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        // A resumed session may call a tool that is no longer offered.
        if !tools::all().iter().any(|tool| tool.name == request.name) {
            return Err(ErrorData::invalid_params(format!("there is no tool {}", request.name), None));
        }
        let client = Arc::clone(&self.client);
        let arguments = request.arguments.unwrap_or_default().into();
        let result = tokio::task::spawn_blocking(move || client.caller().call(&request.name, &arguments)).await;
        // A failure is a result, so that the model can read it and try again.
        Ok(CallToolResponse::Complete(match result.context("the tool crashed").flatten() {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(err) => CallToolResult::error(vec![ContentBlock::text(format!("{err:#}"))]),
        }))
    }
}

fn declare(tool: &Definition) -> Tool {
    let hints = ToolAnnotations::new().open_world(false).read_only(tool.effect == Effect::Reads);
    Tool::new(tool.name, tool.description, tool.parameters.as_object().cloned().unwrap_or_default())
        .with_annotations(hints.destructive(tool.effect == Effect::Changes))
}
