description: One small kernel for each feature of CUDA that the emulation promises.
parameters:
  feature: {choices: [barrier], default: barrier}
