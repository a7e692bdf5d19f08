use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct EvictArgs {}

pub fn run(_: EvictArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
