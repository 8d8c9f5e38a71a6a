# GML: a fork. Vertices are named by their labels.
graph [
  node [ id 0 label "handle" ]
  node [ id 1 label "neck" ]
  node [ id 2 label "left" ]
  node [ id 3 label "right" ]
  edge [ source 0 target 1 ]
  edge [ source 1 target 2 ]
  edge [ source 1 target 3 ]
]
