use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct UninstallArgs {}

pub fn run(_: UninstallArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
