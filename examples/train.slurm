#!/bin/bash
# Trains SigTPP on a cluster, and draws from it:  sbatch train.slurm EVENTS MODEL SHARDS [BATCH]
# After a time limit or a lost node, submit it again, on any number of nodes: it goes on.

#SBATCH --job-name=cadlag
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --time=04:00:00
#SBATCH --requeue

set -euo pipefail
events=$1 model=$2 shards=$3
# 32 sequences for each thread of the job. It decides the result, so it must stay as it is on a resume.
batch=${4:-2048}

on_all_nodes() {
    srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" cadlag "$@"
}

on_all_nodes train sigtpp "$events" --batch "$batch" --resume --out "$model"
on_all_nodes sample "$model" --count 100000 --out "$shards/"
