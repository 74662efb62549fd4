// The former place of device/ptx.cuh.
#pragma once

#include "device/ptx.cuh"
