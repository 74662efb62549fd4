# What AES's last step does on a GPU with 64 or 99 KiB of shared memory for a block, tried on any.
description: The hybrid with two tables or one instead of four, as on GPUs with less shared memory.
studies: [aes]
cases:
  - {mode: [ecb-encrypt, ecb-decrypt, ctr], size: 1GiB, most_shared_kib: [64, 99], variants: 11_hybrid}
profile: []
