use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct InstallArgs {}

pub fn run(_: InstallArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
