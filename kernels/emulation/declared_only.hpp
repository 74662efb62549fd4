// Calls of the runtime that the emulation lacks. They are declared and never defined, so a file
// builds as long as its variant cannot reach them, as when only the file's own main() does.
#pragma once

#include "errors.hpp"

using cudaGraph_t = struct CUgraph_st*;
using cudaGraphExec_t = struct CUgraphExec_st*;
using cudaGraphNode_t = struct CUgraphNode_st*;
enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed,
};

cudaError_t cudaStreamBeginCapture(...), cudaStreamEndCapture(...), cudaGraphCreate(...),
    cudaGraphInstantiate(...), cudaGraphGetNodes(...), cudaGraphLaunch(...), cudaGraphDestroy(...),
    cudaGraphExecDestroy(...), cudaLaunchCooperativeKernel(...);
