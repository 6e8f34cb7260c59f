#!/usr/bin/env bash
# The checks that need an NVIDIA GPU: that the back ends agree, and how fast each is.
#
#   CADLAG_ONNXRUNTIME=.../libonnxruntime.so scripts/gpu.sh
#
# The library must be that of onnxruntime-gpu, with CUDA's libraries on the library path. On a
# machine without Rust, build elsewhere and give the path of the `program` test as the argument.
set -euo pipefail
cd "$(dirname "$0")/.."
export CADLAG_TEST_CUDA=1
tests=(--include-ignored back_ends_agree nothing_falls_back)

if [ $# -eq 0 ]; then
    cargo build --release --locked
    cargo test --release --locked --test program -- "${tests[@]}"
else
    "$1" "${tests[@]}"
fi
target/release/cadlag doctor
python3 benches/cuda.py
