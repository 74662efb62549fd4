description: Right and wrong variants, of which each case picks one by its `kind`.
parameters:
  kind: {choices: [right], default: right}
  n: {default: 1000}
