use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct HookArgs {}

pub fn run(_: HookArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
