use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct VcontextArgs {}

pub fn run(_: VcontextArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
