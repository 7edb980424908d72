from nnspec.present.markup import Html as Html
from nnspec.present.markup import tag as tag
