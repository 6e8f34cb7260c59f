// cadlag for C++17: header only, over the C library. docs/bindings.md has the conventions.
// SPDX-License-Identifier: MIT OR Apache-2.0
#pragma once

#include "cadlag/context.hpp"
#include "cadlag/evaluation.hpp"
#include "cadlag/events.hpp"
#include "cadlag/mutate.hpp"
#include "cadlag/process.hpp"
#include "cadlag/signature.hpp"
#include "cadlag/sigtpp.hpp"
#include "cadlag/spectral.hpp"
