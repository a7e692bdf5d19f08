use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct ReplayArgs {}

pub fn run(_: ReplayArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
