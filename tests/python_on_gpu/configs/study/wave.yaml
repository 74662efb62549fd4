description: One variant of many kinds, right and wrong, so that one process tries them all.
parameters:
  n: {default: 2^22}
  kind: {default: writes, choices: [writes, returns]}  # the test gives the others too
