use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct DoctorArgs {}

pub fn run(_: DoctorArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
