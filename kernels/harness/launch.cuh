// The former place of device/launch.cuh.
#pragma once

#include "device/launch.cuh"
