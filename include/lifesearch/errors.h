#pragma once

// The exceptions BadArgument, which is thrown for invalid arguments, and Stopped.

#include "support/errors.h"
