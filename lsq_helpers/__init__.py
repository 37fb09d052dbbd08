"""Least squares for the course: solvers, fits, ridge, the lasso and gradient descent.

Every fit minimises (1/m)‖Xw + w₀ − y‖² + λ·penalty(w), with m rows.
"""

from lsq_helpers.classroom.checker import check, require
from lsq_helpers.classroom.source import show_source
from lsq_helpers.iterative import soft_threshold
from lsq_helpers.linalg.rank import rank
from lsq_helpers.models.descent import gradient_descent
from lsq_helpers.models.encoding import fit_table
from lsq_helpers.models.fit import Fit
from lsq_helpers.models.folds import deal_folds
from lsq_helpers.models.linear import fit_linear
from lsq_helpers.models.penalised import fit_lasso, fit_ridge, lambda_max, lasso_path, ridge_path
from lsq_helpers.models.polynomial import fit_polynomial
from lsq_helpers.models.validation import cross_validate
from lsq_helpers.solvers import lstsq, pinv, project, solve_normal, solve_qr, solve_svd
from lsq_helpers.tables import read_table

__all__ = [
    "Fit",
    "check",
    "cross_validate",
    "deal_folds",
    "fit_lasso",
    "fit_linear",
    "fit_polynomial",
    "fit_ridge",
    "fit_table",
    "gradient_descent",
    "lambda_max",
    "lasso_path",
    "lstsq",
    "pinv",
    "project",
    "rank",
    "read_table",
    "require",
    "ridge_path",
    "show_source",
    "soft_threshold",
    "solve_normal",
    "solve_qr",
    "solve_svd",
]
