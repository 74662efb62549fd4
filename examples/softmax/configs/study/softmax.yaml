title: Softmax
description: >-
  The softmax of each row of a bf16 matrix, from a thread for each row to a row held in registers,
  which is read once and written once.

parameters:
  rows: {default: 16384, minimum: 1}
  columns: {default: 4096, minimum: 1}

emulate_up_to: {rows*columns: 2^17}
checks:
  # Nine rows of an odd length start at every offset from a 16-byte boundary.
  - {rows: 9, columns: [2, 7, 8, 15, 1023, 4096, 4099]}
  - {rows: 3, columns: [32767, 32768]}

sweeps:
  quick:
    description: One small size.
    cases:
      - {rows: 1024, columns: 4096}
  default:
    description: Rows of whole 16-byte pieces, and ragged rows that start and end within one.
    cases:
      - &even {rows: 16384, columns: 4096}
      - &ragged {rows: 16384, columns: 4093}
    profile: [*even]

labels:
  case: "{rows} rows of {columns}"
headline: [*even, *ragged]
