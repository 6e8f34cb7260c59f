#!/bin/sh
# Writes the two files that each tutorial reads: events.jsonl and model.onnx.
set -e
cadlag simulate --baseline 0.4,0.2 --branching 0.3,0.1,0.4,0.2 --decay 3 --count 300 --out events.jsonl
cadlag train sigtpp events.jsonl --steps 200 --out model.onnx
