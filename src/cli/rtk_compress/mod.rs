use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(name = "rtk-compress", version)]
pub struct RtkCompressArgs {}

pub fn run(_: RtkCompressArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
