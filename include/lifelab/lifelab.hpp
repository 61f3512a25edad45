// The whole public interface of lifelab.
#pragma once

#include <lifelab/animation.hpp>
#include <lifelab/big_int.hpp>
#include <lifelab/buffer.hpp>
#include <lifelab/builtin.hpp>
#include <lifelab/cell.hpp>
#include <lifelab/census.hpp>
#include <lifelab/diff.hpp>
#include <lifelab/error.hpp>
#include <lifelab/file.hpp>
#include <lifelab/grid.hpp>
#include <lifelab/identify.hpp>
#include <lifelab/image.hpp>
#include <lifelab/neighbors.hpp>
#include <lifelab/picture.hpp>
#include <lifelab/plot.hpp>
#include <lifelab/random.hpp>
#include <lifelab/rule.hpp>
#include <lifelab/simulation.hpp>
#include <lifelab/stability.hpp>
#include <lifelab/trials.hpp>
#include <lifelab/version.hpp>
#include <lifelab/window.hpp>
#include <lifelab/world.hpp>
