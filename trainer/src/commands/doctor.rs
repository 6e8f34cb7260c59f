//! `cadlag doctor`.

use anyhow::Result;
use cadlag::Context;
use cadlag::model::{Backend, OpenOptions, RuntimeInfo};
use clap::Args;

use crate::files;

/// Show what this machine offers each back end, and what to install for the rest
#[derive(Args)]
pub struct Doctor {
    /// Number of the CUDA device to try
    #[arg(long, default_value_t = 0)]
    device: u32,
}

impl Doctor {
    pub fn run(self, context: &Context) -> Result<()> {
        let level = format!("{:?}", context.level());
        let mut lines = vec![
            format!("cadlag        {}", env!("CARGO_PKG_VERSION")),
            format!("SIMD          {}", level.split('(').next().unwrap_or(&level).to_uppercase()),
            format!("threads       {}", context.threads()),
            format!(
                "MPI           {}",
                if cfg!(feature = "mpi") { "built in" } else { "not built in" }
            ),
        ];
        match RuntimeInfo::load() {
            Ok(RuntimeInfo { library, build, has_cuda }) => lines.extend([
                format!("ONNX Runtime  {}", library.display()),
                format!("              {}", build.split(", cmake").next().unwrap_or(build)),
                format!("providers     CPU{}", if has_cuda { ", CUDA" } else { "" }),
            ]),
            Err(_) => lines.push("ONNX Runtime  not found".into()),
        }
        for (name, backend) in [
            ("native", Backend::Native),
            ("onnx-cpu", Backend::OnnxCpu),
            ("onnx-cuda", Backend::OnnxCuda),
        ] {
            let outcome = backend.check(OpenOptions { device: self.device, memory_limit: None });
            lines.push(format!(
                "{name:14}{}",
                outcome.map_or_else(|cause| format!("no: {cause}"), |()| "works".into())
            ));
        }
        files::print(lines.join("\n"))
    }
}
