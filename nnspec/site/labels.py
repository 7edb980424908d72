from nnspec.present.labels import Labels as Labels
