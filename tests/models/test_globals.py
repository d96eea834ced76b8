"""The global constraints mean the same to every solver as to `verify`, wherever they stand."""

import itertools
import random

import pytest

from kenzan.models import verify
from kenzan.models.files.reading import puzzle_from
from kenzan.solvers import solve
