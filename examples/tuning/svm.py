"""Scores a support vector machine on scikit-learn's handwritten digits, by cross-validation."""

import json
import sys

from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

images, digits = load_digits(return_X_y=True)
# The same folds each time, so that the same settings get the same score.
folds = StratifiedKFold(3, shuffle=True, random_state=0)

for line in sys.stdin:
    # The settings have a degree only where the kernel is poly.
    request = json.loads(line)
    settings = request["variables"]
    accuracies = cross_val_score(SVC(**settings), images / 16, digits, cv=folds)
    answer = {
        "id": request["id"],
        "fitness": accuracies.mean(),
        "metrics": {"sd": accuracies.std()},
    }
    print(json.dumps(answer), flush=True)
