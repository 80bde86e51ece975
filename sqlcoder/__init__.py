from .knn import predict_cp5_knn
from .centroid import *
from .naive_bayes import *
from .crosswalk import *
from .models import load_model
