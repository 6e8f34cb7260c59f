"""Writes one set of events as pandas, PyArrow, NumPy and PyNWB do, into the current folder.

Event i comes i * i microseconds and i nanoseconds after the first, with the label LABELS[i % 3].
"""

from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pynwb import NWBHDF5IO, H5DataIO, NWBFile

COUNT = 10_000
LABELS = np.array(["10", "20", "30"])
START = 1_700_000_000 * 10**9

index = np.arange(COUNT)
elapsed = index * index * 1000 + index
labels = LABELS[index % 3]
stamps = pd.to_datetime(START + elapsed, utc=True)

frame = pd.DataFrame({"note": "a,\nb", "time": stamps.tz_convert("Asia/Tokyo"), "kind": labels})
for ending in ["csv", "csv.gz", "csv.bz2", "csv.xz"]:
    frame.to_csv(f"table.{ending}", index=False)
with pa.CompressedOutputStream("table.csv.zst", "zstd") as packed:
    packed.write(Path("table.csv").read_bytes())
records = frame.assign(time=START + elapsed)
records.to_json("table.jsonl.gz", orient="records", lines=True)
records.to_json("table.json", orient="records", indent=1)
frame.astype({"kind": "category"})[::-1].to_parquet("table.pandas.parquet")

seconds = [Decimal(int(own)).scaleb(-9) for own in elapsed]
for name, times, kinds, options in [
    ("local", stamps.tz_localize(None), labels.astype("int8"), {"compression": "zstd"}),
    ("spark", stamps, labels, {"use_deprecated_int96_timestamps": True, "compression": "gzip"}),
    ("epoch", (START + elapsed).astype("uint64"), labels.astype("f4"), {"row_group_size": 777}),
    ("float", elapsed / 1e9, labels, {"compression": "lz4", "data_page_version": "2.0"}),
    ("decimal", pa.array(seconds, pa.decimal128(30, 9)), labels, {"use_dictionary": False}),
    ("clock", pa.array(elapsed, pa.time64("ns")), labels, {"compression": "none"}),
]:
    columns = {"list": [[1, 2]] * COUNT, "time": times, "kind": kinds}
    pq.write_table(pa.table(columns), f"table.{name}.parquet", **options)
pq.write_table(pa.table({"time": [1.0, 2.0, None], "list": [[1], [], [2]]}), "gaps.parquet")
pd.DataFrame({"a": np.sin(index), "b": np.cos(index * 0.3)}).to_parquet("series.parquet")
np.save("series.npy", pd.read_parquet("series.parquet").to_numpy())

np.save("objects.npy", np.array([[1.0], [2.0, 3.0]], dtype=object))
np.save("dates.npy", stamps.tz_localize(None).to_numpy())
np.save("swapped.npy", np.asfortranarray(np.c_[elapsed / 1e9, labels.astype(float)].astype(">f8")))

session = NWBFile("spikes", "id", datetime(2024, 1, 1, tzinfo=UTC))
session.add_unit_column("quality", "its grade")
session.add_unit_column("is_stable", "whether it stays")
for number in [10, 15, 20, 30]:
    session.add_unit(
        id=number,
        spike_times=elapsed[labels == str(number)] / 1e9,
        obs_intervals=[[0.0, 100.0]],
        waveform_mean=np.zeros(5),
        quality="good" if number < 30 else "noise",
        is_stable=number == 20,
    )
for start in [1.0, 4.0]:
    session.add_trial(start_time=start, stop_time=start + 2)
session.units["spike_times"].target.set_data_io(H5DataIO, {"compression": "gzip", "shuffle": True})
with NWBHDF5IO("units.nwb", "w") as file:
    file.write(session)

with h5py.File("units.nwb") as old, h5py.File("latest.nwb", "w", libver="latest") as new:
    for name in ["id", "spike_times", "spike_times_index"]:
        new.create_dataset(f"units/{name}", data=old["units"][name], maxshape=(None,))
with h5py.File("other.nwb", "w") as file:
    file["acquisition/trace"] = np.zeros(3)
