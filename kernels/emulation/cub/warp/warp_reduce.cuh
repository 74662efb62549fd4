// Stands in for the header of the same name.
#pragma once

#include <cub/cub.cuh>
