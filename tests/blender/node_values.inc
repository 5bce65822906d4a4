// Made by make-node-values with Blender 5.1.2.
R"(
math math_type=sine value1=0.13 -> value=0.129634
math math_type=sine value1=3.39 -> value=-0.245861
math math_type=sine value1=0 -> value=0
math math_type=sine value1=-1.5 -> value=-0.997495
math math_type=sine value1=2.5 -> value=0.598472
math math_type=cosine value1=0.76 -> value=0.724836
math math_type=cosine value1=1.02 -> value=0.523366
math math_type=cosine value1=0 -> value=1
math math_type=cosine value1=-1.5 -> value=0.0707372
math math_type=cosine value1=2.5 -> value=-0.801144
math math_type=tangent value1=0.50 -> value=0.546302
math math_type=tangent value1=1.80 -> value=-4.28626
math math_type=tangent value1=0 -> value=0
math math_type=tangent value1=-1.5 -> value=-14.1014
math math_type=tangent value1=2.5 -> value=-0.747022
math math_type=sinh value1=0.65 -> value=0.696748
math math_type=sinh value1=3.15 -> value=11.6466
math math_type=sinh value1=0 -> value=0
math math_type=sinh value1=-1.5 -> value=-2.12928
math math_type=sinh value1=2.5 -> value=6.0502
math math_type=cosh value1=0.09 -> value=1.00405
math math_type=cosh value1=0.11 -> value=1.00606
math math_type=cosh value1=0 -> value=1
math math_type=cosh value1=-1.5 -> value=2.35241
math math_type=cosh value1=2.5 -> value=6.13229
math math_type=tanh value1=0.84 -> value=0.685809
math math_type=tanh value1=1.73 -> value=0.939056
math math_type=tanh value1=0 -> value=0
math math_type=tanh value1=-1.5 -> value=-0.905148
math math_type=tanh value1=2.5 -> value=0.986614
math math_type=arcsine value1=0.76 -> value=0.863313
math math_type=arcsine value1=0.01 -> value=0.0100002
math math_type=arcsine value1=0 -> value=0
math math_type=arcsine value1=-1.5 -> value=-1.5708
math math_type=arcsine value1=2.5 -> value=1.5708
math math_type=arccosine value1=0.45 -> value=1.10403
math math_type=arccosine value1=2.89 -> value=0
math math_type=arccosine value1=0 -> value=1.5708
math math_type=arccosine value1=-1.5 -> value=3.14159
math math_type=arccosine value1=2.5 -> value=0
math math_type=arctangent value1=0.23 -> value=0.226068
math math_type=arctangent value1=3.78 -> value=1.31217
math math_type=arctangent value1=0 -> value=0
math math_type=arctangent value1=-1.5 -> value=-0.982794
math math_type=arctangent value1=2.5 -> value=1.19029
math math_type=round value1=0.90 -> value=1
math math_type=round value1=0.12 -> value=0
math math_type=round value1=0 -> value=0
math math_type=round value1=-1.5 -> value=-1
math math_type=round value1=2.5 -> value=3
math math_type=absolute value1=0.03 -> value=0.03
math math_type=absolute value1=2.17 -> value=2.17
math math_type=absolute value1=0 -> value=0
math math_type=absolute value1=-1.5 -> value=1.5
math math_type=absolute value1=2.5 -> value=2.5
math math_type=floor value1=0.94 -> value=0
math math_type=floor value1=1.52 -> value=1
math math_type=floor value1=0 -> value=0
math math_type=floor value1=-1.5 -> value=-2
math math_type=floor value1=2.5 -> value=2
math math_type=ceil value1=0.22 -> value=1
math math_type=ceil value1=1.69 -> value=2
math math_type=ceil value1=0 -> value=0
math math_type=ceil value1=-1.5 -> value=-1
math math_type=ceil value1=2.5 -> value=3
math math_type=fraction value1=0.03 -> value=0.03
math math_type=fraction value1=0.89 -> value=0.89
math math_type=fraction value1=0 -> value=0
math math_type=fraction value1=-1.5 -> value=0.5
math math_type=fraction value1=2.5 -> value=0.5
math math_type=trunc value1=0.44 -> value=0
math math_type=trunc value1=1.98 -> value=1
math math_type=trunc value1=0 -> value=0
math math_type=trunc value1=-1.5 -> value=-1
math math_type=trunc value1=2.5 -> value=2
math math_type=sqrt value1=0.23 -> value=0.479583
math math_type=sqrt value1=0.92 -> value=0.959166
math math_type=sqrt value1=0 -> value=0
math math_type=sqrt value1=-1.5 -> value=0
math math_type=sqrt value1=2.5 -> value=1.58114
math math_type=inversesqrt value1=0.22 -> value=2.13201
math math_type=inversesqrt value1=1.84 -> value=0.73721
math math_type=inversesqrt value1=0 -> value=0
math math_type=inversesqrt value1=-1.5 -> value=0
math math_type=inversesqrt value1=2.5 -> value=0.632456
math math_type=sign value1=0.29 -> value=1
math math_type=sign value1=0.09 -> value=1
math math_type=sign value1=0 -> value=0
math math_type=sign value1=-1.5 -> value=-1
math math_type=sign value1=2.5 -> value=1
math math_type=exponent value1=0.84 -> value=2.31637
math math_type=exponent value1=2.23 -> value=9.29987
math math_type=exponent value1=0 -> value=1
math math_type=exponent value1=-1.5 -> value=0.22313
math math_type=exponent value1=2.5 -> value=12.1825
math math_type=radians value1=0.64 -> value=0.0111701
math math_type=radians value1=0.74 -> value=0.0129154
math math_type=radians value1=0 -> value=0
math math_type=radians value1=-1.5 -> value=-0.0261799
math math_type=radians value1=2.5 -> value=0.0436332
math math_type=degrees value1=0.99 -> value=56.7228
math math_type=degrees value1=3.44 -> value=197.097
math math_type=degrees value1=0 -> value=0
math math_type=degrees value1=-1.5 -> value=-85.9437
math math_type=degrees value1=2.5 -> value=143.239
math math_type=add value1=0.12 value2=0.33 -> value=0.45
math math_type=add value1=2.89 value2=2.84 -> value=5.73
math math_type=add value1=0 value2=0 -> value=0
math math_type=add value1=1.5 value2=0 -> value=1.5
math math_type=add value1=0 value2=-2 -> value=-2
math math_type=add value1=-2 value2=3 -> value=1
math math_type=add value1=-2.5 value2=-2 -> value=-4.5
math math_type=add value1=-3 value2=0.7 -> value=-2.3
math math_type=add value1=1 value2=1 -> value=2
math math_type=subtract value1=0.94 value2=0.42 -> value=0.52
math math_type=subtract value1=3.32 value2=2.68 -> value=0.64
math math_type=subtract value1=0 value2=0 -> value=0
math math_type=subtract value1=1.5 value2=0 -> value=1.5
math math_type=subtract value1=0 value2=-2 -> value=2
math math_type=subtract value1=-2 value2=3 -> value=-5
math math_type=subtract value1=-2.5 value2=-2 -> value=-0.5
math math_type=subtract value1=-3 value2=0.7 -> value=-3.7
math math_type=subtract value1=1 value2=1 -> value=0
math math_type=multiply value1=0.30 value2=0.59 -> value=0.177
math math_type=multiply value1=3.53 value2=3.38 -> value=11.9314
math math_type=multiply value1=0 value2=0 -> value=0
math math_type=multiply value1=1.5 value2=0 -> value=0
math math_type=multiply value1=0 value2=-2 -> value=0
math math_type=multiply value1=-2 value2=3 -> value=-6
math math_type=multiply value1=-2.5 value2=-2 -> value=5
math math_type=multiply value1=-3 value2=0.7 -> value=-2.1
math math_type=multiply value1=1 value2=1 -> value=1
math math_type=divide value1=0.51 value2=0.59 -> value=0.864407
math math_type=divide value1=0.14 value2=0.97 -> value=0.14433
math math_type=divide value1=0 value2=0 -> value=0
math math_type=divide value1=1.5 value2=0 -> value=0
math math_type=divide value1=0 value2=-2 -> value=0
math math_type=divide value1=-2 value2=3 -> value=-0.666667
math math_type=divide value1=-2.5 value2=-2 -> value=1.25
math math_type=divide value1=-3 value2=0.7 -> value=-4.28571
math math_type=divide value1=1 value2=1 -> value=1
math math_type=power value1=0.80 value2=0.41 -> value=0.912571
math math_type=power value1=0.69 value2=2.20 -> value=0.442047
math math_type=power value1=0 value2=0 -> value=1
math math_type=power value1=1.5 value2=0 -> value=1
math math_type=power value1=0 value2=-2 -> value=0
math math_type=power value1=-2 value2=3 -> value=-8
math math_type=power value1=-2.5 value2=-2 -> value=0.16
math math_type=power value1=-3 value2=0.7 -> value=0
math math_type=power value1=1 value2=1 -> value=1
math math_type=logarithm value1=0.70 value2=0.67 -> value=0.890624
math math_type=logarithm value1=1.50 value2=1.76 -> value=0.717239
math math_type=logarithm value1=0 value2=0 -> value=0
math math_type=logarithm value1=1.5 value2=0 -> value=0
math math_type=logarithm value1=0 value2=-2 -> value=0
math math_type=logarithm value1=-2 value2=3 -> value=0
math math_type=logarithm value1=-2.5 value2=-2 -> value=0
math math_type=logarithm value1=-3 value2=0.7 -> value=0
math math_type=logarithm value1=1 value2=1 -> value=0
math math_type=minimum value1=0.51 value2=0.78 -> value=0.51
math math_type=minimum value1=2.08 value2=1.57 -> value=1.57
math math_type=minimum value1=0 value2=0 -> value=0
math math_type=minimum value1=1.5 value2=0 -> value=0
math math_type=minimum value1=0 value2=-2 -> value=-2
math math_type=minimum value1=-2 value2=3 -> value=-2
math math_type=minimum value1=-2.5 value2=-2 -> value=-2.5
math math_type=minimum value1=-3 value2=0.7 -> value=-3
math math_type=minimum value1=1 value2=1 -> value=1
math math_type=maximum value1=0.49 value2=0.03 -> value=0.49
math math_type=maximum value1=0.17 value2=2.81 -> value=2.81
math math_type=maximum value1=0 value2=0 -> value=0
math math_type=maximum value1=1.5 value2=0 -> value=1.5
math math_type=maximum value1=0 value2=-2 -> value=0
math math_type=maximum value1=-2 value2=3 -> value=3
math math_type=maximum value1=-2.5 value2=-2 -> value=-2
math math_type=maximum value1=-3 value2=0.7 -> value=0.7
math math_type=maximum value1=1 value2=1 -> value=1
math math_type=less_than value1=0.98 value2=0.59 -> value=0
math math_type=less_than value1=1.57 value2=0.68 -> value=0
math math_type=less_than value1=0 value2=0 -> value=0
math math_type=less_than value1=1.5 value2=0 -> value=0
math math_type=less_than value1=0 value2=-2 -> value=0
math math_type=less_than value1=-2 value2=3 -> value=1
math math_type=less_than value1=-2.5 value2=-2 -> value=1
math math_type=less_than value1=-3 value2=0.7 -> value=1
math math_type=less_than value1=1 value2=1 -> value=0
math math_type=greater_than value1=0.50 value2=0.98 -> value=0
math math_type=greater_than value1=3.08 value2=2.16 -> value=1
math math_type=greater_than value1=0 value2=0 -> value=0
math math_type=greater_than value1=1.5 value2=0 -> value=1
math math_type=greater_than value1=0 value2=-2 -> value=1
math math_type=greater_than value1=-2 value2=3 -> value=0
math math_type=greater_than value1=-2.5 value2=-2 -> value=0
math math_type=greater_than value1=-3 value2=0.7 -> value=0
math math_type=greater_than value1=1 value2=1 -> value=0
math math_type=modulo value1=0.86 value2=0.23 -> value=0.17
math math_type=modulo value1=2.06 value2=3.81 -> value=2.06
math math_type=modulo value1=0 value2=0 -> value=0
math math_type=modulo value1=1.5 value2=0 -> value=0
math math_type=modulo value1=0 value2=-2 -> value=0
math math_type=modulo value1=-2 value2=3 -> value=-2
math math_type=modulo value1=-2.5 value2=-2 -> value=-0.5
math math_type=modulo value1=-3 value2=0.7 -> value=-0.2
math math_type=modulo value1=1 value2=1 -> value=0
math math_type=floored_modulo value1=0.58 value2=0.46 -> value=0.12
math math_type=floored_modulo value1=1.08 value2=2.19 -> value=1.08
math math_type=floored_modulo value1=0 value2=0 -> value=0
math math_type=floored_modulo value1=1.5 value2=0 -> value=0
math math_type=floored_modulo value1=0 value2=-2 -> value=0
math math_type=floored_modulo value1=-2 value2=3 -> value=1
math math_type=floored_modulo value1=-2.5 value2=-2 -> value=-0.5
math math_type=floored_modulo value1=-3 value2=0.7 -> value=0.5
math math_type=floored_modulo value1=1 value2=1 -> value=0
math math_type=arctan2 value1=0.96 value2=0.01 -> value=1.56038
math math_type=arctan2 value1=3.13 value2=3.28 -> value=0.762002
math math_type=arctan2 value1=0 value2=0 -> value=0
math math_type=arctan2 value1=1.5 value2=0 -> value=1.5708
math math_type=arctan2 value1=0 value2=-2 -> value=3.14159
math math_type=arctan2 value1=-2 value2=3 -> value=-0.588003
math math_type=arctan2 value1=-2.5 value2=-2 -> value=-2.24554
math math_type=arctan2 value1=-3 value2=0.7 -> value=-1.34156
math math_type=arctan2 value1=1 value2=1 -> value=0.785398
math math_type=snap value1=0.89 value2=0.74 -> value=0.74
math math_type=snap value1=3.24 value2=2.07 -> value=2.07
math math_type=snap value1=0 value2=0 -> value=0
math math_type=snap value1=1.5 value2=0 -> value=0
math math_type=snap value1=0 value2=-2 -> value=0
math math_type=snap value1=-2 value2=3 -> value=-3
math math_type=snap value1=-2.5 value2=-2 -> value=-2
math math_type=snap value1=-3 value2=0.7 -> value=-3.5
math math_type=snap value1=1 value2=1 -> value=1
math math_type=pingpong value1=0.56 value2=0.43 -> value=0.3
math math_type=pingpong value1=0.22 value2=3.48 -> value=0.22
math math_type=pingpong value1=0 value2=0 -> value=0
math math_type=pingpong value1=1.5 value2=0 -> value=0
math math_type=pingpong value1=0 value2=-2 -> value=0
math math_type=pingpong value1=-2 value2=3 -> value=2
math math_type=pingpong value1=-2.5 value2=-2 -> value=1.5
math math_type=pingpong value1=-3 value2=0.7 -> value=0.2
math math_type=pingpong value1=1 value2=1 -> value=1
math math_type=multiply_add value1=0.57 value2=0.20 value3=0.50 -> value=0.614
math math_type=multiply_add value1=1.94 value2=1.43 value3=1.38 -> value=4.1542
math math_type=multiply_add value1=0 value2=0 value3=0 -> value=0
math math_type=multiply_add value1=1 value2=2 value3=0 -> value=2
math math_type=multiply_add value1=3 value2=1 value3=1 -> value=4
math math_type=multiply_add value1=-1 value2=-1.25 value3=0.5 -> value=1.75
math math_type=multiply_add value1=1 value2=1.5 value3=-2 -> value=-0.5
math math_type=wrap value1=0.54 value2=0.62 value3=0.61 -> value=0.62
math math_type=wrap value1=1.83 value2=0.11 value3=0.92 -> value=0.21
math math_type=wrap value1=0 value2=0 value3=0 -> value=0
math math_type=wrap value1=1 value2=2 value3=0 -> value=1
math math_type=wrap value1=3 value2=1 value3=1 -> value=1
math math_type=wrap value1=-1 value2=-1.25 value3=0.5 -> value=-1
math math_type=wrap value1=1 value2=1.5 value3=-2 -> value=1
math math_type=smoothmin value1=0.18 value2=0.58 value3=0.86 -> value=0.158066
math math_type=smoothmin value1=3.19 value2=3.19 value3=3.27 -> value=2.645
math math_type=smoothmin value1=0 value2=0 value3=0 -> value=0
math math_type=smoothmin value1=1 value2=2 value3=0 -> value=1
math math_type=smoothmin value1=3 value2=1 value3=1 -> value=1
math math_type=smoothmin value1=-1 value2=-1.25 value3=0.5 -> value=-1.26042
math math_type=smoothmin value1=1 value2=1.5 value3=-2 -> value=1
math math_type=smoothmax value1=0.26 value2=0.84 value3=0.67 -> value=0.840271
math math_type=smoothmax value1=0.33 value2=0.07 value3=0.06 -> value=0.33
math math_type=smoothmax value1=0 value2=0 value3=0 -> value=0
math math_type=smoothmax value1=1 value2=2 value3=0 -> value=2
math math_type=smoothmax value1=3 value2=1 value3=1 -> value=3
math math_type=smoothmax value1=-1 value2=-1.25 value3=0.5 -> value=-0.989583
math math_type=smoothmax value1=1 value2=1.5 value3=-2 -> value=1.5
math math_type=compare value1=0.76 value2=0.25 value3=0.11 -> value=0
math math_type=compare value1=2.50 value2=1.38 value3=0.28 -> value=0
math math_type=compare value1=0 value2=0 value3=0 -> value=1
math math_type=compare value1=1 value2=2 value3=0 -> value=0
math math_type=compare value1=3 value2=1 value3=1 -> value=0
math math_type=compare value1=-1 value2=-1.25 value3=0.5 -> value=1
math math_type=compare value1=1 value2=1.5 value3=-2 -> value=0
math use_clamp=1 value1=-2 -> value=0
clamp clamp_type=minmax value=-2 min=-1 max=2 -> result=-1
clamp clamp_type=minmax value=-2 min=2 max=-1 -> result=-1
clamp clamp_type=range value=-2 min=-1 max=2 -> result=-1
clamp clamp_type=range value=-2 min=2 max=-1 -> result=-1
math use_clamp=1 value1=0.25 -> value=0.75
clamp clamp_type=minmax value=0.25 min=-1 max=2 -> result=0.25
clamp clamp_type=minmax value=0.25 min=2 max=-1 -> result=-1
clamp clamp_type=range value=0.25 min=-1 max=2 -> result=0.25
clamp clamp_type=range value=0.25 min=2 max=-1 -> result=0.25
math use_clamp=1 value1=3 -> value=1
clamp clamp_type=minmax value=3 min=-1 max=2 -> result=2
clamp clamp_type=minmax value=3 min=2 max=-1 -> result=-1
clamp clamp_type=range value=3 min=-1 max=2 -> result=2
clamp clamp_type=range value=3 min=2 max=-1 -> result=2
map_range range_type=linear clamp=0 value=0.3 from_min=-1 from_max=2 to_min=-2.04 to_max=0.16 -> result=-1.08667
map_range range_type=linear clamp=0 value=0.8 from_min=2 from_max=-1 to_min=-1.99 to_max=-1.36 -> result=-1.738
map_range range_type=linear clamp=0 value=4 from_min=0 from_max=1 to_min=1.27 to_max=-0.27 -> result=-4.89
map_range range_type=linear clamp=0 value=1 from_min=1 from_max=1 to_min=-1.07 to_max=-0.16 -> result=0
vector_map_range range_type=linear use_clamp=0 vector=0.4,5,1 from_min=2,0,1 from_max=-1,2,1 to_min=-2.86,-0.68,-0.47 to_max=-1.87,-2.35,2.40 steps=3,1.5,2 -> vector=-2.332,-4.855,-0.47
map_range range_type=linear clamp=1 value=0.3 from_min=-1 from_max=2 to_min=0.06 to_max=-1.75 -> result=-0.724333
map_range range_type=linear clamp=1 value=0.8 from_min=2 from_max=-1 to_min=0.63 to_max=1.90 -> result=1.138
map_range range_type=linear clamp=1 value=4 from_min=0 from_max=1 to_min=-2.88 to_max=-2.89 -> result=-2.89
map_range range_type=linear clamp=1 value=1 from_min=1 from_max=1 to_min=-2.12 to_max=1.31 -> result=0
vector_map_range range_type=linear use_clamp=1 vector=0.4,5,1 from_min=2,0,1 from_max=-1,2,1 to_min=-2.04,1.23,1.07 to_max=0.27,-1.68,2.85 steps=3,1.5,2 -> vector=-0.808,-1.68,1.07
map_range range_type=stepped clamp=0 value=0.3 from_min=-1 from_max=2 to_min=1.79 to_max=0.10 -> result=0.945
map_range range_type=stepped clamp=0 value=0.8 from_min=2 from_max=-1 to_min=-1.66 to_max=0.89 -> result=-0.385
map_range range_type=stepped clamp=0 value=4 from_min=0 from_max=1 to_min=-0.63 to_max=0.46 -> result=4.82
map_range range_type=stepped clamp=0 value=1 from_min=1 from_max=1 to_min=-1.07 to_max=0.79 -> result=0
vector_map_range range_type=stepped use_clamp=0 vector=0.4,5,1 from_min=2,0,1 from_max=-1,2,1 to_min=-2.65,-1.21,2.81 to_max=2.25,-1.16,2.15 steps=3,1.5,2 -> vector=0.616667,-1.01,2.81
map_range range_type=stepped clamp=1 value=0.3 from_min=-1 from_max=2 to_min=-1.14 to_max=2.64 -> result=0.75
map_range range_type=stepped clamp=1 value=0.8 from_min=2 from_max=-1 to_min=1.46 to_max=-0.50 -> result=0.48
map_range range_type=stepped clamp=1 value=4 from_min=0 from_max=1 to_min=-1.49 to_max=-2.95 -> result=-2.95
map_range range_type=stepped clamp=1 value=1 from_min=1 from_max=1 to_min=2.27 to_max=-2.77 -> result=0
vector_map_range range_type=stepped use_clamp=1 vector=0.4,5,1 from_min=2,0,1 from_max=-1,2,1 to_min=1.92,2.77,0.42 to_max=-1.97,2.21,2.84 steps=3,1.5,2 -> vector=-0.673333,2.21,0.42
map_range range_type=smoothstep clamp=0 value=0.3 from_min=-1 from_max=2 to_min=1.22 to_max=0.05 -> result=0.751307
map_range range_type=smoothstep clamp=0 value=0.8 from_min=2 from_max=-1 to_min=-0.73 to_max=-0.92 -> result=-0.79688
map_range range_type=smoothstep clamp=0 value=4 from_min=0 from_max=1 to_min=-1.77 to_max=1.04 -> result=1.04
map_range range_type=smoothstep clamp=0 value=1 from_min=1 from_max=1 to_min=-0.40 to_max=-1.84 -> result=0
vector_map_range range_type=smoothstep use_clamp=0 vector=0.4,5,1 from_min=2,0,1 from_max=-1,2,1 to_min=-2.37,1.00,-1.22 to_max=-0.00,-1.05,2.23 steps=3,1.5,2 -> vector=-1.06668,-1.05,-1.22
map_range range_type=smoothstep clamp=1 value=0.3 from_min=-1 from_max=2 to_min=2.40 to_max=-2.89 -> result=0.280865
map_range range_type=smoothstep clamp=1 value=0.8 from_min=2 from_max=-1 to_min=-1.79 to_max=-1.03 -> result=-1.52248
map_range range_type=smoothstep clamp=1 value=4 from_min=0 from_max=1 to_min=2.92 to_max=1.70 -> result=1.7
map_range range_type=smoothstep clamp=1 value=1 from_min=1 from_max=1 to_min=-0.97 to_max=-1.72 -> result=-0.97
vector_map_range range_type=smoothstep use_clamp=1 vector=0.4,5,1 from_min=2,0,1 from_max=-1,2,1 to_min=1.05,2.03,2.59 to_max=-0.94,2.29,1.12 steps=3,1.5,2 -> vector=-0.0443528,2.29,2.59
map_range range_type=smootherstep clamp=0 value=0.3 from_min=-1 from_max=2 to_min=-0.09 to_max=2.91 -> result=1.03942
map_range range_type=smootherstep clamp=0 value=0.8 from_min=2 from_max=-1 to_min=-1.59 to_max=1.35 -> result=-0.656726
map_range range_type=smootherstep clamp=0 value=4 from_min=0 from_max=1 to_min=-2.49 to_max=-1.98 -> result=-1.98
map_range range_type=smootherstep clamp=0 value=1 from_min=1 from_max=1 to_min=2.47 to_max=-1.72 -> result=0
vector_map_range range_type=smootherstep use_clamp=0 vector=0.4,5,1 from_min=2,0,1 from_max=-1,2,1 to_min=1.55,0.60,2.05 to_max=-0.79,-0.96,-1.25 steps=3,1.5,2 -> vector=0.234182,-0.96,2.05
map_range range_type=smootherstep clamp=1 value=0.3 from_min=-1 from_max=2 to_min=2.20 to_max=0.62 -> result=1.60517
map_range range_type=smootherstep clamp=1 value=0.8 from_min=2 from_max=-1 to_min=2.73 to_max=2.32 -> result=2.59985
map_range range_type=smootherstep clamp=1 value=4 from_min=0 from_max=1 to_min=-2.19 to_max=0.31 -> result=0.31
map_range range_type=smootherstep clamp=1 value=1 from_min=1 from_max=1 to_min=-2.37 to_max=-2.77 -> result=-2.37
vector_map_range range_type=smootherstep use_clamp=1 vector=0.4,5,1 from_min=2,0,1 from_max=-1,2,1 to_min=-2.56,2.20,1.73 to_max=1.97,-0.95,0.69 steps=3,1.5,2 -> vector=-0.012712,-0.95,1.73
map_range range_type=stepped value=0.6 to_min=0.5 steps=0 -> result=0.5
vector_math math_type=length vector1=1.69,-0.73,0.42 -> value=1.88823
vector_math math_type=length vector1=-1.5,0,2 -> value=2.5
vector_math math_type=length vector1=0,0,0 -> value=0
vector_math math_type=normalize vector1=1.97,-2.93,1.02 -> vector=0.536043,-0.797262,0.277545
vector_math math_type=normalize vector1=-1.5,0,2 -> vector=-0.6,0,0.8
vector_math math_type=normalize vector1=0,0,0 -> vector=0
vector_math math_type=round vector1=-1.55,1.46,-2.38 -> vector=-2,1,-2
vector_math math_type=round vector1=-1.5,0,2 -> vector=-1,0,2
vector_math math_type=round vector1=0,0,0 -> vector=0
vector_math math_type=floor vector1=-2.76,-2.94,2.90 -> vector=-3,-3,2
vector_math math_type=floor vector1=-1.5,0,2 -> vector=-2,0,2
vector_math math_type=floor vector1=0,0,0 -> vector=0
vector_math math_type=ceil vector1=-1.71,0.71,2.88 -> vector=-1,1,3
vector_math math_type=ceil vector1=-1.5,0,2 -> vector=-1,0,2
vector_math math_type=ceil vector1=0,0,0 -> vector=0
vector_math math_type=fraction vector1=2.90,-0.31,0.91 -> vector=0.9,0.69,0.91
vector_math math_type=fraction vector1=-1.5,0,2 -> vector=0.5,0,0
vector_math math_type=fraction vector1=0,0,0 -> vector=0
vector_math math_type=absolute vector1=-0.99,0.27,0.47 -> vector=0.99,0.27,0.47
vector_math math_type=absolute vector1=-1.5,0,2 -> vector=1.5,0,2
vector_math math_type=absolute vector1=0,0,0 -> vector=0
vector_math math_type=sign vector1=-1.26,1.75,-0.04 -> vector=-1,1,-1
vector_math math_type=sign vector1=-1.5,0,2 -> vector=-1,0,1
vector_math math_type=sign vector1=0,0,0 -> vector=0
vector_math math_type=sine vector1=1.93,-1.08,-2.36 -> vector=0.936177,-0.881958,-0.704411
vector_math math_type=sine vector1=-1.5,0,2 -> vector=-0.997495,0,0.909297
vector_math math_type=sine vector1=0,0,0 -> vector=0
vector_math math_type=cosine vector1=1.82,2.44,2.04 -> vector=-0.246632,-0.763815,-0.452176
vector_math math_type=cosine vector1=-1.5,0,2 -> vector=0.0707372,1,-0.416147
vector_math math_type=cosine vector1=0,0,0 -> vector=1
vector_math math_type=tangent vector1=2.78,1.85,0.30 -> vector=-0.378222,-3.48806,0.309336
vector_math math_type=tangent vector1=-1.5,0,2 -> vector=-14.1014,0,-2.18504
vector_math math_type=tangent vector1=0,0,0 -> vector=0
vector_math math_type=add vector1=0.42,-2.63,-0.87 vector2=-2.17,-2.25,-1.45 -> vector=-1.75,-4.88,-2.32
vector_math math_type=add vector1=-1.5,0,2 vector2=2,-1,0 -> vector=0.5,-1,2
vector_math math_type=add vector1=0.42,-2.63,-0.87 vector2=0,0,0 -> vector=0.42,-2.63,-0.87
vector_math math_type=subtract vector1=-0.37,1.12,1.39 vector2=-1.57,-0.03,-0.13 -> vector=1.2,1.15,1.52
vector_math math_type=subtract vector1=-1.5,0,2 vector2=2,-1,0 -> vector=-3.5,1,2
vector_math math_type=subtract vector1=-0.37,1.12,1.39 vector2=0,0,0 -> vector=-0.37,1.12,1.39
vector_math math_type=multiply vector1=0.07,2.26,-2.04 vector2=1.60,2.30,-1.13 -> vector=0.112,5.198,2.3052
vector_math math_type=multiply vector1=-1.5,0,2 vector2=2,-1,0 -> vector=-3,0,0
vector_math math_type=multiply vector1=0.07,2.26,-2.04 vector2=0,0,0 -> vector=0
vector_math math_type=divide vector1=0.43,-1.94,-1.50 vector2=-1.69,0.42,1.55 -> vector=-0.254438,-4.61905,-0.967742
vector_math math_type=divide vector1=-1.5,0,2 vector2=2,-1,0 -> vector=-0.75,0,0
vector_math math_type=divide vector1=0.43,-1.94,-1.50 vector2=0,0,0 -> vector=0
vector_math math_type=cross_product vector1=1.85,0.77,-1.39 vector2=2.48,2.76,-2.17 -> vector=2.1655,0.5673,3.1964
vector_math math_type=cross_product vector1=-1.5,0,2 vector2=2,-1,0 -> vector=2,4,1.5
vector_math math_type=cross_product vector1=1.85,0.77,-1.39 vector2=0,0,0 -> vector=0
vector_math math_type=project vector1=-0.40,-2.01,-1.05 vector2=-2.24,2.45,2.76 -> vector=0.832472,-0.910516,-1.02572
vector_math math_type=project vector1=-1.5,0,2 vector2=2,-1,0 -> vector=-1.2,0.6,0
vector_math math_type=project vector1=-0.40,-2.01,-1.05 vector2=0,0,0 -> vector=0
vector_math math_type=reflect vector1=-0.37,-2.87,0.77 vector2=0.63,2.01,-1.76 -> vector=0.8603,1.05524,-2.66703
vector_math math_type=reflect vector1=-1.5,0,2 vector2=2,-1,0 -> vector=0.9,-1.2,2
vector_math math_type=reflect vector1=-0.37,-2.87,0.77 vector2=0,0,0 -> vector=-0.37,-2.87,0.77
vector_math math_type=dot_product vector1=0.27,-0.06,2.13 vector2=1.61,0.42,-0.70 -> value=-1.0815
vector_math math_type=dot_product vector1=-1.5,0,2 vector2=2,-1,0 -> value=-3
vector_math math_type=dot_product vector1=0.27,-0.06,2.13 vector2=0,0,0 -> value=0
vector_math math_type=distance vector1=-2.18,0.00,0.44 vector2=-1.13,0.02,-0.86 -> value=1.6712
vector_math math_type=distance vector1=-1.5,0,2 vector2=2,-1,0 -> value=4.15331
vector_math math_type=distance vector1=-2.18,0.00,0.44 vector2=0,0,0 -> value=2.22396
vector_math math_type=snap vector1=0.89,-0.73,-1.78 vector2=-2.98,-1.33,0.59 -> vector=2.98,0,-2.36
vector_math math_type=snap vector1=-1.5,0,2 vector2=2,-1,0 -> vector=-2,0,0
vector_math math_type=snap vector1=0.89,-0.73,-1.78 vector2=0,0,0 -> vector=0
vector_math math_type=modulo vector1=-1.17,-1.98,0.72 vector2=0.19,-0.84,-2.98 -> vector=-0.03,-0.3,0.72
vector_math math_type=modulo vector1=-1.5,0,2 vector2=2,-1,0 -> vector=-1.5,0,0
vector_math math_type=modulo vector1=-1.17,-1.98,0.72 vector2=0,0,0 -> vector=0
vector_math math_type=power vector1=1.47,0.84,0.89 vector2=0.78,-0.56,0.78 -> vector=1.35054,1.10256,0.913112
vector_math math_type=power vector1=-1.5,0,2 vector2=2,-1,0 -> vector=2.25,0,1
vector_math math_type=power vector1=1.47,0.84,0.89 vector2=0,0,0 -> vector=1
vector_math math_type=minimum vector1=1.25,2.24,0.27 vector2=-2.09,2.00,-0.09 -> vector=-2.09,2,-0.09
vector_math math_type=minimum vector1=-1.5,0,2 vector2=2,-1,0 -> vector=-1.5,-1,0
vector_math math_type=minimum vector1=1.25,2.24,0.27 vector2=0,0,0 -> vector=0
vector_math math_type=maximum vector1=2.68,1.14,-0.59 vector2=1.13,0.63,-1.75 -> vector=2.68,1.14,-0.59
vector_math math_type=maximum vector1=-1.5,0,2 vector2=2,-1,0 -> vector=2,0,2
vector_math math_type=maximum vector1=2.68,1.14,-0.59 vector2=0,0,0 -> vector=2.68,1.14,0
vector_math math_type=faceforward vector1=-1.99,0.92,1.28 vector2=1.89,-1.38,0.66 vector3=-1.61,0.37,-1.97 -> vector=-1.99,0.92,1.28
vector_math math_type=faceforward vector1=-1.5,0,2 vector2=2,-1,0 vector3=2,1,-1 -> vector=1.5,0,-2
vector_math math_type=faceforward vector1=-1.99,0.92,1.28 vector2=0,0,0 vector3=-1.61,0.37,-1.97 -> vector=1.99,-0.92,-1.28
vector_math math_type=multiply_add vector1=0.73,-1.10,-0.41 vector2=1.57,1.71,-1.86 vector3=0.76,-2.01,2.84 -> vector=1.9061,-3.891,3.6026
vector_math math_type=multiply_add vector1=-1.5,0,2 vector2=2,-1,0 vector3=2,1,-1 -> vector=-1,1,-1
vector_math math_type=multiply_add vector1=0.73,-1.10,-0.41 vector2=0,0,0 vector3=0.76,-2.01,2.84 -> vector=0.76,-2.01,2.84
vector_math math_type=wrap vector1=-0.83,1.51,-1.56 vector2=1.31,1.31,-1.17 vector3=-2.36,-0.62,-0.05 -> vector=-0.83,-0.42,-0.44
vector_math math_type=wrap vector1=-1.5,0,2 vector2=2,-1,0 vector3=2,1,-1 -> vector=2,0,-1
vector_math math_type=wrap vector1=-0.83,1.51,-1.56 vector2=0,0,0 vector3=-2.36,-0.62,-0.05 -> vector=-0.83,-0.35,-0.00999992
vector_math math_type=scale vector1=2.78,0.68,-0.95 scale=0.25 -> vector=0.695,0.17,-0.2375
vector_math math_type=scale vector1=-1.5,0,2 scale=1.23 -> vector=-1.845,0,2.46
vector_math math_type=scale vector1=0,0,0 scale=0.87 -> vector=0
vector_math math_type=refract vector1=-1.73,1.29,-1.02 vector2=0.56,2.46,2.97 scale=0.87 -> vector=-1.55427,0.906296,-1.14819
vector_math math_type=refract vector1=-1.5,0,2 vector2=2,-1,0 scale=1.32 -> vector=-1.77988,-0.100058,2.64
vector_math math_type=refract vector1=-1.73,1.29,-1.02 vector2=0,0,0 scale=1.37 -> vector=0
vector_math math_type=refract vector1=-2.91,-2.13,0.99 vector2=-2.66,-0.72,-2.22 scale=1.26 -> vector=0.0315971,-1.68278,4.33387
vector_math math_type=refract vector1=-1.5,0,2 vector2=2,-1,0 scale=0.18 -> vector=-0.959945,0.344972,0.36
vector_math math_type=refract vector1=-2.91,-2.13,0.99 vector2=0,0,0 scale=0.96 -> vector=-2.7936,-2.0448,0.9504
vector_math math_type=refract vector1=1.47,1.12,2.07 vector2=0.98,-0.66,0.79 scale=0.89 -> vector=-0.75734,2.38795,0.177141
vector_math math_type=refract vector1=-1.5,0,2 vector2=2,-1,0 scale=0.84 -> vector=-1.37074,0.0553711,1.68
vector_math math_type=refract vector1=1.47,1.12,2.07 vector2=0,0,0 scale=0.53 -> vector=0.7791,0.5936,1.0971
vector_rotate rotate_type=axis invert=0 axis=-0.52,-1.80,2.28 angle=-1.37 rotation=0.97,1.28,1.46 vector=1.33,1.51,-1.49 center=2.86,-2.09,2.51 -> vector=3.59721,2.92661,0.145458
vector_rotate rotate_type=axis invert=1 axis=2.13,2.11,-2.68 angle=-7.36 rotation=1.88,-0.18,-0.78 vector=2.91,-2.76,0.19 center=-0.34,-2.23,-0.63 -> vector=1.51857,-4.52323,-2.30409
vector_rotate rotate_type=x_axis invert=0 axis=1.25,2.29,-2.85 angle=0.44 rotation=-2.46,1.80,-2.49 vector=-2.79,-0.69,1.40 center=-1.12,-2.22,1.77 -> vector=-2.79,-0.678132,2.08693
vector_rotate rotate_type=x_axis invert=1 axis=1.84,2.14,-1.18 angle=-1.35 rotation=-1.53,0.34,-1.02 vector=-0.97,1.70,2.74 center=0.50,-2.37,0.92 -> vector=-0.97,-3.25446,5.28979
vector_rotate rotate_type=y_axis invert=0 axis=-0.31,2.93,1.32 angle=6.03 rotation=1.21,0.21,2.38 vector=1.99,-1.25,-2.06 center=-0.78,0.13,-2.42 -> vector=1.81151,-1.25,-1.37762
vector_rotate rotate_type=y_axis invert=1 axis=-0.93,0.45,-2.74 angle=5.67 rotation=0.91,-1.12,-1.21 vector=-0.88,-1.05,1.49 center=0.01,0.16,-2.11 -> vector=1.35385,-1.05,1.34632
vector_rotate rotate_type=z_axis invert=0 axis=2.49,-1.05,-1.03 angle=-7.76 rotation=2.88,-0.12,2.48 vector=2.57,2.82,1.89 center=2.55,2.53,1.81 -> vector=2.8406,2.5373,1.89
vector_rotate rotate_type=z_axis invert=1 axis=-2.19,0.14,0.45 angle=8.86 rotation=1.70,1.22,1.48 vector=-0.83,2.65,0.86 center=-0.58,-0.21,2.88 -> vector=1.16193,-2.49206,0.86
vector_rotate rotate_type=euler_xyz invert=0 axis=0.19,-1.99,-2.11 angle=3.37 rotation=0.38,2.44,-1.89 vector=-0.53,1.37,-2.70 center=-2.40,0.27,-1.41 -> vector=-0.367525,1.63958,-2.01358
vector_rotate rotate_type=euler_xyz invert=1 axis=-2.36,-1.43,0.79 angle=0.47 rotation=-2.53,-2.56,2.10 vector=0.86,-1.96,2.17 center=-2.87,-0.79,2.09 -> vector=-0.408667,0.488385,-0.666044
vector_rotate axis=0,0,0 angle=1 vector=1.26,-1.30,2.35 -> vector=1.26,-1.3,2.35
mapping mapping_type=point vector=-0.45,1.05,0.27 location=2.67,1.79,1.35 rotation=1.88,2.99,-1.46 scale=0.59,2.19,2.36 -> vector=1.43365,1.08501,-0.583558
mapping mapping_type=point vector=-1.79,1.48,1.62 location=0.09,-0.08,-0.58 rotation=2.30,1.78,0.51 scale=2,0,-1 -> vector=1.07062,1.85271,2.69778
mapping mapping_type=texture vector=-2.76,2.11,-0.25 location=-1.86,-1.20,1.15 rotation=-2.97,-2.28,-1.18 scale=0.59,2.19,2.36 -> vector=1.95573,-0.46534,-1.42792
mapping mapping_type=texture vector=2.32,1.48,2.82 location=0.26,0.43,0.31 rotation=0.15,0.25,1.91 scale=2,0,-1 -> vector=-0.162862,0,-2.82172
mapping mapping_type=vector vector=2.72,-0.55,0.78 location=-1.15,-1.19,0.04 rotation=0.52,0.30,2.86 scale=0.59,2.19,2.36 -> vector=-1.21169,2.39082,0.48012
mapping mapping_type=vector vector=-2.02,0.82,2.97 location=1.42,0.40,-0.79 rotation=-0.59,2.62,2.37 scale=2,0,-1 -> vector=-0.477206,2.76944,4.15271
mapping mapping_type=normal vector=1.02,2.39,2.55 location=2.08,-0.70,-0.21 rotation=1.78,-0.76,1.50 scale=0.59,2.19,2.36 -> vector=0.574262,0.250722,0.779334
mapping mapping_type=normal vector=-0.11,-0.98,-0.26 location=-2.30,-0.87,-0.51 rotation=-2.89,-1.97,-1.44 scale=2,0,-1 -> vector=0.365834,-0.913575,0.177612
normal direction=0.72,0.18,-0.43 normal=2.99,-1.45,0.08 -> normal=0.839425,0.209856,-0.501324 dot=0.651469
combine_xyz x=1.44 y=1.15 z=-0.40 -> vector=1.44,1.15,-0.4
separate_xyz vector=1.66,-0.09,1.29 -> x=1.66 y=-0.09 z=1.29
mix mix_type=mix use_clamp=1 fac=2 color1=0.49,0.97,0.72 color2=0.09,0.13,0.97 -> color=0.09,0.13,0.97
mix_color blend_type=mix use_clamp=0 fac=0.23 a=0.2,0.7,0.4 b=0.03,0.25,0.48 -> result=0.1609,0.5965,0.4184
mix_color blend_type=mix use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.225,0.75,0.27
mix_color blend_type=mix use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.95,0.40,0.72 -> result=0.77,0.44,0.632
mix_color blend_type=mix use_clamp=0 fac=1 a=0.83,0.09,0.61 b=0,0,0 -> result=0
mix_color blend_type=mix use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=1.00,0.55,0.53 -> result=-0.5,0.25,1.5
mix_color blend_type=mix use_clamp=0 fac=1.5 a=0.05,0.65,0.93 b=0.73,0.68,0.83 -> result=1.07,0.695,0.78
mix mix_type=add use_clamp=1 fac=2 color1=0.74,1.00,0.68 color2=0.18,0.81,0.70 -> color=0.92,1,1
mix_color blend_type=add use_clamp=0 fac=0.05 a=0.2,0.7,0.4 b=0.21,0.64,0.87 -> result=0.2105,0.732,0.4435
mix_color blend_type=add use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.225,2.5,-0.08
mix_color blend_type=add use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.12,0.45,0.68 -> result=0.572,0.77,0.908
mix_color blend_type=add use_clamp=0 fac=1 a=0.50,0.39,0.61 b=0,0,0 -> result=0.5,0.39,0.61
mix_color blend_type=add use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.48,0.15,0.61 -> result=-0.5,0.25,1.5
mix_color blend_type=add use_clamp=0 fac=-0.5 a=0.17,0.26,0.74 b=0.94,0.54,0.87 -> result=-0.3,-0.01,0.305
mix mix_type=multiply use_clamp=1 fac=2 color1=0.63,0.81,0.91 color2=0.79,0.62,0.86 -> color=0.4977,0.5022,0.7826
mix_color blend_type=multiply use_clamp=0 fac=0.10 a=0.2,0.7,0.4 b=0.76,0.73,0.35 -> result=0.1952,0.6811,0.374
mix_color blend_type=multiply use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=0,0.75,-0.36
mix_color blend_type=multiply use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.89,0.71,0.06 -> result=0.467,0.413,0.218
mix_color blend_type=multiply use_clamp=0 fac=1 a=0.63,0.30,0.90 b=0,0,0 -> result=0
mix_color blend_type=multiply use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.10,0.51,0.27 -> result=-0.5,0.25,1.5
mix_color blend_type=multiply use_clamp=0 fac=-0.5 a=0.41,0.13,0.20 b=0.56,0.60,0.96 -> result=0.5002,0.156,0.204
mix mix_type=screen use_clamp=1 fac=2 color1=0.53,0.61,0.15 color2=0.41,0.28,0.70 -> color=0.7227,0.7192,0.745
mix_color blend_type=screen use_clamp=0 fac=0.27 a=0.2,0.7,0.4 b=0.21,0.37,0.47 -> result=0.24536,0.72997,0.47614
mix_color blend_type=screen use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.225,2.5,0.13
mix_color blend_type=screen use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.34,0.61,0.18 -> result=0.602,0.683,0.554
mix_color blend_type=screen use_clamp=0 fac=1 a=0.88,0.69,0.53 b=0,0,0 -> result=0.88,0.69,0.53
mix_color blend_type=screen use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.06,0.33,0.69 -> result=-0.5,0.25,1.5
mix_color blend_type=screen use_clamp=0 fac=-0.5 a=0.32,0.49,0.33 b=0.13,0.14,0.26 -> result=0.2758,0.4543,0.2429
mix mix_type=overlay use_clamp=1 fac=2 color1=0.09,0.54,0.70 color2=0.56,0.68,0.23 -> color=0.1008,0.7056,0.538
mix_color blend_type=overlay use_clamp=0 fac=0.20 a=0.2,0.7,0.4 b=0.57,0.88,0.42 -> result=0.2056,0.7456,0.3872
mix_color blend_type=overlay use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=0,3.55,-0.57
mix_color blend_type=overlay use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.00,0.02,0.31 -> result=0.2,0.212,0.386
mix_color blend_type=overlay use_clamp=0 fac=1 a=0.62,0.08,0.22 b=0,0,0 -> result=0.24,0,0
mix_color blend_type=overlay use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.68,0.98,0.34 -> result=-0.5,0.25,1.5
mix_color blend_type=overlay use_clamp=0 fac=1.5 a=0.02,0.33,0.14 b=0.25,0.77,0.68 -> result=0.005,0.5973,0.2156
mix mix_type=subtract use_clamp=1 fac=2 color1=0.04,0.08,0.72 color2=0.10,0.32,0.27 -> color=0,0,0.45
mix_color blend_type=subtract use_clamp=0 fac=0.05 a=0.2,0.7,0.4 b=0.03,0.14,0.40 -> result=0.1985,0.693,0.38
mix_color blend_type=subtract use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=-1.225,2.5,-0.92
mix_color blend_type=subtract use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.93,0.64,0.24 -> result=-0.058,0.116,0.356
mix_color blend_type=subtract use_clamp=0 fac=1 a=0.68,0.27,0.52 b=0,0,0 -> result=0.68,0.27,0.52
mix_color blend_type=subtract use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.32,0.95,0.35 -> result=-0.5,0.25,1.5
mix_color blend_type=subtract use_clamp=0 fac=-0.5 a=0.61,0.87,0.41 b=0.68,0.62,0.53 -> result=0.95,1.18,0.675
mix mix_type=divide use_clamp=1 fac=2 color1=0.56,0.54,0.39 color2=0.90,0.63,0.55 -> color=0.622222,0.857143,0.709091
mix_color blend_type=divide use_clamp=0 fac=0.05 a=0.2,0.7,0.4 b=0.51,0.18,0.22 -> result=0.209608,0.859444,0.470909
mix_color blend_type=divide use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=0,2.5,-0.733333
mix_color blend_type=divide use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.43,0.55,0.25 -> result=0.897674,0.745455,1.4
mix_color blend_type=divide use_clamp=0 fac=1 a=0.27,0.53,0.47 b=0,0,0 -> result=0.27,0.53,0.47
mix_color blend_type=divide use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.40,0.10,0.37 -> result=-0.5,0.25,1.5
mix_color blend_type=divide use_clamp=0 fac=1.5 a=0.54,0.84,0.72 b=0.68,0.03,0.31 -> result=0.921177,41.58,3.12387
mix mix_type=difference use_clamp=1 fac=2 color1=0.68,0.16,0.91 color2=0.14,0.88,0.22 -> color=0.54,0.72,0.69
mix_color blend_type=difference use_clamp=0 fac=0.84 a=0.2,0.7,0.4 b=0.85,0.34,0.89 -> result=0.578,0.4144,0.4756
mix_color blend_type=difference use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.225,2.5,0.62
mix_color blend_type=difference use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.16,0.85,0.38 -> result=0.404,0.41,0.272
mix_color blend_type=difference use_clamp=0 fac=1 a=0.44,0.12,0.60 b=0,0,0 -> result=0.44,0.12,0.6
mix_color blend_type=difference use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.27,0.67,0.80 -> result=-0.5,0.25,1.5
mix_color blend_type=difference use_clamp=0 fac=-0.5 a=0.54,0.01,0.82 b=0.13,0.75,0.94 -> result=0.605,-0.355,1.17
mix mix_type=darken use_clamp=1 fac=2 color1=0.10,0.03,0.43 color2=0.68,0.28,0.37 -> color=0.1,0.03,0.37
mix_color blend_type=darken use_clamp=0 fac=0.41 a=0.2,0.7,0.4 b=0.46,0.10,0.78 -> result=0.2,0.454,0.4
mix_color blend_type=darken use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=0,0.75,-0.5
mix_color blend_type=darken use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.65,0.70,0.81 -> result=0.5
mix_color blend_type=darken use_clamp=0 fac=1 a=0.83,0.59,0.53 b=0,0,0 -> result=0
mix_color blend_type=darken use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.76,0.55,0.78 -> result=-0.5,0.25,1.5
mix_color blend_type=darken use_clamp=0 fac=1.5 a=0.80,0.82,0.25 b=0.81,0.24,0.56 -> result=0.8,-0.05,0.25
mix mix_type=lighten use_clamp=1 fac=2 color1=0.36,0.16,0.78 color2=0.92,0.31,0.88 -> color=0.92,0.31,0.88
mix_color blend_type=lighten use_clamp=0 fac=0.35 a=0.2,0.7,0.4 b=0.66,1.00,0.77 -> result=0.361,0.805,0.5295
mix_color blend_type=lighten use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.225,2.5,0.27
mix_color blend_type=lighten use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.06,0.43,0.38 -> result=0.5
mix_color blend_type=lighten use_clamp=0 fac=1 a=0.29,0.82,0.44 b=0,0,0 -> result=0.29,0.82,0.44
mix_color blend_type=lighten use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.70,0.63,0.52 -> result=-0.5,0.25,1.5
mix_color blend_type=lighten use_clamp=0 fac=-0.5 a=0.34,0.11,0.51 b=0.54,0.63,0.89 -> result=0.24,-0.15,0.32
mix mix_type=dodge use_clamp=1 fac=2 color1=0.76,0.12,0.58 color2=0.48,0.21,0.63 -> color=1,0.151899,1
mix_color blend_type=dodge use_clamp=0 fac=0.95 a=0.2,0.7,0.4 b=0.40,0.23,0.25 -> result=0.322581,0.895713,0.52459
mix_color blend_type=dodge use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=0,1,-0.862069
mix_color blend_type=dodge use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.97,0.33,0.25 -> result=1,0.623441,0.588235
mix_color blend_type=dodge use_clamp=0 fac=1 a=0.68,0.74,0.37 b=0,0,0 -> result=0.68,0.74,0.37
mix_color blend_type=dodge use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.65,0.66,0.94 -> result=-0.5,0.25,1
mix_color blend_type=dodge use_clamp=0 fac=1.5 a=0.44,0.54,0.57 b=0.93,0.84,0.15 -> result=1,1,0.735484
mix mix_type=burn use_clamp=1 fac=2 color1=0.38,0.11,0.03 color2=0.07,0.18,0.77 -> color=0
mix_color blend_type=burn use_clamp=0 fac=0.67 a=0.2,0.7,0.4 b=0.80,0.29,0.16 -> result=0.0762125,0.427808,0
mix_color blend_type=burn use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=0.344262,1,0
mix_color blend_type=burn use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.97,0.83,0.95 -> result=0.490835,0.443207,0.484536
mix_color blend_type=burn use_clamp=0 fac=1 a=0.02,0.40,0.63 b=0,0,0 -> result=0
mix_color blend_type=burn use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.74,0.91,0.54 -> result=0,0.25,1
mix_color blend_type=burn use_clamp=0 fac=1.5 a=0.99,0.54,0.25 b=0.42,0.16,0.18 -> result=0.923077,0,0
mix mix_type=hue use_clamp=1 fac=2 color1=0.66,0.08,0.54 color2=0.56,0.16,0.38 -> color=0.66,0.08,0.399
mix_color blend_type=hue use_clamp=0 fac=0.02 a=0.2,0.7,0.4 b=0.22,0.24,0.04 -> result=0.209,0.7,0.396
mix_color blend_type=hue use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.75,0.4,0.22
mix_color blend_type=hue use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.52,0.19,0.50 -> result=0.5
mix_color blend_type=hue use_clamp=0 fac=1 a=0.61,1.00,0.08 b=0,0,0 -> result=0.61,1,0.08
mix_color blend_type=hue use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.40,0.46,0.57 -> result=-0.5,0.25,1.5
mix_color blend_type=hue use_clamp=0 fac=-0.5 a=0.39,0.56,0.64 b=0.48,0.98,0.24 -> result=0.349459,0.52,0.765
mix mix_type=saturation use_clamp=1 fac=2 color1=0.01,0.96,0.31 color2=0.28,0.42,0.59 -> color=0.455593,0.96,0.61488
mix_color blend_type=saturation use_clamp=0 fac=0.99 a=0.2,0.7,0.4 b=0.71,0.32,0.53 -> result=0.314338,0.7,0.468603
mix_color blend_type=saturation use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=0.291667,2.5,-0.15
mix_color blend_type=saturation use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.45,0.50,0.42 -> result=0.5
mix_color blend_type=saturation use_clamp=0 fac=1 a=0.17,0.40,0.39 b=0,0,0 -> result=0.4
mix_color blend_type=saturation use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.20,0.82,0.36 -> result=-0.5,0.25,1.5
mix_color blend_type=saturation use_clamp=0 fac=-0.5 a=0.26,0.28,0.18 b=0.72,0.08,0.36 -> result=0.274889,0.28,0.254444
mix mix_type=value use_clamp=1 fac=2 color1=0.93,0.26,0.25 color2=0.38,0.57,0.01 -> color=0.57,0.159355,0.153226
mix_color blend_type=value use_clamp=0 fac=0.95 a=0.2,0.7,0.4 b=0.96,0.23,0.07 -> result=0.270571,0.947,0.541143
mix_color blend_type=value use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.09871e-07,1.975,-0.395
mix_color blend_type=value use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.58,0.62,0.54 -> result=0.572
mix_color blend_type=value use_clamp=0 fac=1 a=0.72,0.24,0.14 b=0,0,0 -> result=0
mix_color blend_type=value use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.46,0.71,0.08 -> result=-0.5,0.25,1.5
mix_color blend_type=value use_clamp=0 fac=-0.5 a=0.15,0.67,0.03 b=0.41,0.42,0.14 -> result=0.177985,0.795,0.035597
mix mix_type=color use_clamp=1 fac=2 color1=0.60,0.67,0.55 color2=0.93,0.85,0.14 -> color=0.67,0.612366,0.10086
mix_color blend_type=color use_clamp=0 fac=0.20 a=0.2,0.7,0.4 b=0.72,0.40,0.75 -> result=0.2944,0.634667,0.46
mix_color blend_type=color use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.75,0.75,0.45
mix_color blend_type=color use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.18,0.30,0.14 -> result=0.38,0.5,0.34
mix_color blend_type=color use_clamp=0 fac=1 a=0.49,0.29,0.51 b=0,0,0 -> result=0.49,0.29,0.51
mix_color blend_type=color use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.30,0.71,0.02 -> result=-0.5,0.25,1.5
mix_color blend_type=color use_clamp=0 fac=-0.5 a=0.62,0.75,0.25 b=0.06,0.83,0.32 -> result=0.902892,0.75,0.230422
mix mix_type=soft_light use_clamp=1 fac=2 color1=0.81,0.96,0.63 color2=0.10,0.85,0.63 -> color=0.68688,0.98688,0.690606
mix_color blend_type=soft_light use_clamp=0 fac=0.25 a=0.2,0.7,0.4 b=0.21,0.51,0.12 -> result=0.1768,0.70105,0.3544
mix_color blend_type=soft_light use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=0,5.125,-0.605
mix_color blend_type=soft_light use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.91,0.71,0.82 -> result=0.623,0.563,0.596
mix_color blend_type=soft_light use_clamp=0 fac=1 a=0.38,0.92,0.13 b=0,0,0 -> result=0.1444,0.8464,0.0169
mix_color blend_type=soft_light use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.72,0.25,0.00 -> result=-0.5,0.25,1.5
mix_color blend_type=soft_light use_clamp=0 fac=-0.5 a=0.81,0.99,0.56 b=0.66,0.54,0.23 -> result=0.785376,0.989604,0.626528
mix mix_type=linear_light use_clamp=1 fac=2 color1=0.04,0.17,0.67 color2=0.55,0.23,0.41 -> color=0.14,0,0.49
mix_color blend_type=linear_light use_clamp=0 fac=0.27 a=0.2,0.7,0.4 b=0.66,0.40,0.49 -> result=0.2864,0.646,0.3946
mix_color blend_type=linear_light use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.75,1.8,-0.36
mix_color blend_type=linear_light use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.67,0.83,0.19 -> result=0.704,0.896,0.128
mix_color blend_type=linear_light use_clamp=0 fac=1 a=0.02,0.75,0.49 b=0,0,0 -> result=-0.98,-0.25,-0.51
mix_color blend_type=linear_light use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.39,0.73,0.82 -> result=-0.5,0.25,1.5
mix_color blend_type=linear_light use_clamp=0 fac=1.5 a=0.91,0.09,0.68 b=0.04,0.42,0.44 -> result=-0.47,-0.15,0.5
mix mix_type=exclusion use_clamp=1 fac=2 color1=0.96,0.60,0.19 color2=0.51,0.52,0.20 -> color=0.4908,0.496,0.314
mix_color blend_type=exclusion use_clamp=0 fac=0.36 a=0.2,0.7,0.4 b=0.88,0.98,0.78 -> result=0.39008,0.55888,0.45616
mix_color blend_type=exclusion use_clamp=0 fac=0.7 a=0,2.5,-0.5 b=1.75,0,0.6 -> result=1.225,2.5,0.34
mix_color blend_type=exclusion use_clamp=0 fac=0.6 a=0.5,0.5,0.5 b=0.06,0.91,0.46 -> result=0.5
mix_color blend_type=exclusion use_clamp=0 fac=1 a=0.83,0.18,0.15 b=0,0,0 -> result=0.83,0.18,0.15
mix_color blend_type=exclusion use_clamp=0 fac=0 a=-0.5,0.25,1.5 b=0.91,0.29,0.04 -> result=0,0.25,1.5
mix_color blend_type=exclusion use_clamp=0 fac=-0.5 a=0.99,0.84,0.40 b=0.99,0.80,0.84 -> result=1.4751,1.112,0.316
mix_color use_clamp_result=1 fac=0.4 a=-3,0.5,4 b=0.65,0.39,0.91 -> result=0,0.456,1
mix_float use_clamp=0 fac=-0.5 a=-0.18 b=2.61 -> result=-1.575
mix_vector use_clamp=0 fac=-0.5 a=0.31,2.46,-0.14 b=-0.44,0.53,-1.10 -> result=0.685,3.425,0.34
mix_float use_clamp=0 fac=0.3 a=-2.10 b=0.54 -> result=-1.308
mix_vector use_clamp=0 fac=0.3 a=2.11,-1.33,2.19 b=1.72,1.65,-0.51 -> result=1.993,-0.436,1.38
mix_float use_clamp=0 fac=1.5 a=2.99 b=1.75 -> result=1.13
mix_vector use_clamp=0 fac=1.5 a=0.45,-2.32,0.44 b=-2.91,2.41,-0.98 -> result=-4.59,4.775,-1.69
mix_float use_clamp=1 fac=-0.5 a=-0.79 b=0.31 -> result=-0.79
mix_vector use_clamp=1 fac=-0.5 a=0.82,0.50,-0.09 b=0.81,2.08,-0.32 -> result=0.82,0.5,-0.09
mix_float use_clamp=1 fac=0.3 a=0.00 b=1.86 -> result=0.558
mix_vector use_clamp=1 fac=0.3 a=-2.98,-2.04,-1.05 b=-1.72,2.38,-2.11 -> result=-2.602,-0.714,-1.368
mix_float use_clamp=1 fac=1.5 a=-2.35 b=-1.10 -> result=-1.1
mix_vector use_clamp=1 fac=1.5 a=0.05,1.93,2.97 b=2.11,0.65,-2.77 -> result=2.11,0.65,-2.77
mix_vector_non_uniform use_clamp=0 fac=-0.5,0.3,1.5 a=-2.62,0.78,1.92 b=-1.41,2.82,0.30 -> result=-3.225,1.392,-0.51
mix_vector_non_uniform use_clamp=1 fac=-0.5,0.3,1.5 a=0.44,0.71,-2.55 b=-1.98,2.62,-1.40 -> result=0.44,1.283,-1.4
invert color=0,0,0 fac=-0.35 -> color=-0.35
gamma color=0,0,0 gamma=0.45 -> color=0
brightness_contrast color=0,0,0 bright=0.1 contrast=0.02 -> color=0.09
hsv color=0,0,0 fac=1 hue=-0.11 saturation=1.03 value=0.07 -> color=0
rgb_to_bw color=0,0,0 -> val=0
separate_color color_type=hsv color=0,0,0 -> r=0 g=0 b=0
separate_color color_type=hsl color=0,0,0 -> r=0 g=0 b=0
invert color=0.5,0.5,0.5 fac=1.10 -> color=0.5
gamma color=0.5,0.5,0.5 gamma=0 -> color=1
brightness_contrast color=0.5,0.5,0.5 bright=0.1 contrast=-0.91 -> color=0.6
hsv color=0.5,0.5,0.5 fac=0.6 hue=-0.05 saturation=1.50 value=1.77 -> color=0.731
rgb_to_bw color=0.5,0.5,0.5 -> val=0.5
separate_color color_type=hsv color=0.5,0.5,0.5 -> r=0 g=0 b=0.5
separate_color color_type=hsl color=0.5,0.5,0.5 -> r=0 g=0 b=0.5
invert color=1,0,0 fac=0.91 -> color=0.09,0.91,0.91
gamma color=1,0,0 gamma=2.2 -> color=1,0,0
brightness_contrast color=1,0,0 bright=0.1 contrast=0.27 -> color=1.235,0,0
hsv color=1,0,0 fac=0.6 hue=1.92 saturation=0.39 value=0.23 -> color=0.48418,0.138,0.112166
rgb_to_bw color=1,0,0 -> val=0.212639
separate_color color_type=hsv color=1,0,0 -> r=0 g=1 b=1
separate_color color_type=hsl color=1,0,0 -> r=0 g=1 b=0.5
invert color=2.5,0,1.25 fac=1.45 -> color=-3.3,1.45,-0.925
gamma color=2.5,0,1.25 gamma=2.2 -> color=7.50703,0,1.63381
brightness_contrast color=2.5,0,1.25 bright=0.1 contrast=-0.63 -> color=1.34,0.415,0.8775
hsv color=2.5,0,1.25 fac=1 hue=-0.20 saturation=0.39 value=0.11 -> color=0.242825,0.275,0.16775
rgb_to_bw color=2.5,0,1.25 -> val=0.621839
separate_color color_type=hsv color=2.5,0,1.25 -> r=0.916667 g=1 b=2.5
separate_color color_type=hsl color=2.5,0,1.25 -> r=0.916667 g=-5 b=1
invert color=-0.5,0.25,1.5 fac=0.17 -> color=-0.16,0.335,1.16
gamma color=-0.5,0.25,1.5 gamma=2.2 -> color=-0.5,0.0473661,2.44006
brightness_contrast color=-0.5,0.25,1.5 bright=0.1 contrast=1.17 -> color=0,0.0575,2.77
hsv color=-0.5,0.25,1.5 fac=1 hue=-0.34 saturation=1.87 value=0.02 -> color=0.01755,0,0.03
rgb_to_bw color=-0.5,0.25,1.5 -> val=0.180762
separate_color color_type=hsv color=-0.5,0.25,1.5 -> r=0.604167 g=1.33333 b=1.5
separate_color color_type=hsl color=-0.5,0.25,1.5 -> r=0.604167 g=2 b=0.5
invert color=0.2,1,1 fac=-0.44 -> color=-0.064,1.44,1.44
gamma color=0.2,1,1 gamma=0.45 -> color=0.484689,1,1
brightness_contrast color=0.2,1,1 bright=0.1 contrast=1.70 -> color=0,1.95,1.95
hsv color=0.2,1,1 fac=1.5 hue=-0.88 saturation=0.46 value=1.77 -> color=2.555,1.88143,1.17796
rgb_to_bw color=0.2,1,1 -> val=0.82989
separate_color color_type=hsv color=0.2,1,1 -> r=0.5 g=0.8 b=1
separate_color color_type=hsl color=0.2,1,1 -> r=0.5 g=1 b=0.6
invert color=0.08,0.28,0.73 fac=1.13 -> color=1.0292,0.7772,0.2102
gamma color=0.08,0.28,0.73 gamma=0 -> color=1
brightness_contrast color=0.08,0.28,0.73 bright=0.1 contrast=1.84 -> color=0,0,1.2532
hsv color=0.08,0.28,0.73 fac=1.5 hue=-0.40 saturation=0.89 value=0.49 -> color=0.195641,0,0.17155
rgb_to_bw color=0.08,0.28,0.73 -> val=0.269959
separate_color color_type=hsv color=0.08,0.28,0.73 -> r=0.615385 g=0.890411 b=0.73
separate_color color_type=hsl color=0.08,0.28,0.73 -> r=0.615385 g=0.802469 b=0.405
invert color=0.26,0.21,0.28 fac=0.24 -> color=0.3752,0.3492,0.3856
gamma color=0.26,0.21,0.28 gamma=2 -> color=0.0676,0.0441,0.0784
brightness_contrast color=0.26,0.21,0.28 bright=0.1 contrast=1.83 -> color=0
hsv color=0.26,0.21,0.28 fac=1.5 hue=-0.78 saturation=1.19 value=0.38 -> color=0,0.0529721,0.0196
rgb_to_bw color=0.26,0.21,0.28 -> val=0.225686
separate_color color_type=hsv color=0.26,0.21,0.28 -> r=0.785714 g=0.25 b=0.28
separate_color color_type=hsl color=0.26,0.21,0.28 -> r=0.785714 g=0.142857 b=0.245
invert color=0.48,0.74,0.30 fac=0.09 -> color=0.4836,0.6968,0.336
gamma color=0.48,0.74,0.30 gamma=2.2 -> color=0.198944,0.515596,0.0707403
brightness_contrast color=0.48,0.74,0.30 bright=0.1 contrast=0.28 -> color=0.5744,0.9072,0.344
hsv color=0.48,0.74,0.30 fac=0.6 hue=0.42 saturation=0.05 value=0.04 -> color=0.209701,0.31376,0.137232
rgb_to_bw color=0.48,0.74,0.30 -> val=0.65295
separate_color color_type=hsv color=0.48,0.74,0.30 -> r=0.265152 g=0.594595 b=0.74
separate_color color_type=hsl color=0.48,0.74,0.30 -> r=0.265152 g=0.458333 b=0.52
invert color=0.87,0.98,0.82 fac=0.82 -> color=0.2632,0.1928,0.2952
gamma color=0.87,0.98,0.82 gamma=2.2 -> color=0.736109,0.956527,0.646235
brightness_contrast color=0.87,0.98,0.82 bright=0.1 contrast=0.99 -> color=1.3363,1.5552,1.2368
hsv color=0.87,0.98,0.82 fac=1 hue=1.86 saturation=0.86 value=1.42 -> color=1.19621,1.22601,1.3916
rgb_to_bw color=0.87,0.98,0.82 -> val=0.94506
separate_color color_type=hsv color=0.87,0.98,0.82 -> r=0.28125 g=0.163265 b=0.98
separate_color color_type=hsl color=0.87,0.98,0.82 -> r=0.28125 g=0.8 b=0.9
combine_color color_type=hsv r=-0.3 g=0.31 b=0.77 -> color=0.77,0.5313,0.72226
combine_color color_type=hsv r=0 g=0.09 b=0.57 -> color=0.57,0.5187,0.5187
combine_color color_type=hsv r=0.1 g=0.54 b=1.06 -> color=1.06,0.83104,0.4876
combine_color color_type=hsv r=0.3 g=0.71 b=0.79 -> color=0.34128,0.79,0.2291
combine_color color_type=hsv r=0.45 g=1.21 b=1.08 -> color=-0.2268,1.08,0.68796
combine_color color_type=hsv r=0.6 g=0.70 b=0.91 -> color=0.273,0.5278,0.91
combine_color color_type=hsv r=0.7 g=1.16 b=0.95 -> color=0.0683998,-0.152,0.95
combine_color color_type=hsv r=0.9 g=0.71 b=0.05 -> color=0.05,0.0145,0.0358
combine_color color_type=hsv r=1 g=0.20 b=1.03 -> color=1.03,0.824,0.824
combine_color color_type=hsv r=1.4 g=0.25 b=0.95 -> color=0.95,0.7125,0.855
combine_color color_type=hsl r=-0.3 g=0.39 b=0.61 -> color=0.7621,0.4579,0.4579
combine_color color_type=hsl r=0 g=0.18 b=-0.18 -> color=-0.2124,-0.1476,-0.1476
combine_color color_type=hsl r=0.1 g=0.94 b=0.97 -> color=0.9982,0.97564,0.9418
combine_color color_type=hsl r=0.3 g=0.49 b=0.33 -> color=0.23298,0.4917,0.1683
combine_color color_type=hsl r=0.45 g=0.56 b=0.11 -> color=0.0484,0.1716,0.13464
combine_color color_type=hsl r=0.6 g=0.51 b=0.30 -> color=0.147,0.2694,0.453
combine_color color_type=hsl r=0.7 g=1.28 b=0.02 -> color=0.00463999,-0.00560001,0.0456
combine_color color_type=hsl r=0.9 g=1.09 b=-0.12 -> color=-0.2508,0.0108,-0.14616
combine_color color_type=hsl r=1 g=-0.03 b=1.11 -> color=1.1133,1.1067,1.1067
combine_color color_type=hsl r=1.4 g=1.17 b=0.18 -> color=0.3906,-0.0306,-0.0306
separate_color color=0.54,0.05,0.38 -> r=0.54 g=0.05 b=0.38
combine_color r=-1.05 g=-1.15 b=2.27 -> color=-1.05,-1.15,2.27
blackbody temperature=-5 -> color=5.41415,0,0
blackbody temperature=800 -> color=5.41472,0,0
blackbody temperature=1000 -> color=4.60209,0.0390407,0
blackbody temperature=1500 -> color=3.26483,0.434036,0
blackbody temperature=2200 -> color=2.314,0.703597,0.0654049
blackbody temperature=3000 -> color=1.77112,0.844265,0.272158
blackbody temperature=4500 -> color=1.30105,0.945455,0.65244
blackbody temperature=6500 -> color=1.04272,0.984029,1.03502
blackbody temperature=9000 -> color=0.904246,0.993935,1.34265
blackbody temperature=12000 -> color=0.826425,0.994484,1.56593
blackbody temperature=40000 -> color=0.826425,0.994484,1.56593
wavelength wavelength=-1 -> color=0
wavelength wavelength=350 -> color=0
wavelength wavelength=382 -> color=0.000585008,0,0.00343214
wavelength wavelength=391 -> color=0.00158882,0,0.00987919
wavelength wavelength=400 -> color=0.00471238,0,0.0287628
wavelength wavelength=409 -> color=0.0128748,0,0.0796199
wavelength wavelength=418 -> color=0.0356004,0,0.226966
wavelength wavelength=427 -> color=0.0732774,0,0.498588
wavelength wavelength=436 -> color=0.0905304,0,0.697029
wavelength wavelength=445 -> color=0.0768027,0,0.752954
wavelength wavelength=454 -> color=0.0401192,0,0.737271
wavelength wavelength=463 -> color=0,0,0.66497
wavelength wavelength=472 -> color=0,0.0268322,0.494618
wavelength wavelength=481 -> color=0,0.0868672,0.314693
wavelength wavelength=490 -> color=0,0.150205,0.17899
wavelength wavelength=499 -> color=0,0.232978,0.0959551
wavelength wavelength=508 -> color=0,0.346402,0.0379593
wavelength wavelength=517 -> color=0,0.468243,0
wavelength wavelength=526 -> color=0,0.555167,0
wavelength wavelength=535 -> color=0,0.594763,0
wavelength wavelength=544 -> color=0,0.593077,0
wavelength wavelength=553 -> color=0.00790697,0.5582,0
wavelength wavelength=562 -> color=0.20405,0.494317,0
wavelength wavelength=571 -> color=0.424089,0.403979,0
wavelength wavelength=580 -> color=0.647353,0.295256,0
wavelength wavelength=589 -> color=0.838364,0.181316,0
wavelength wavelength=598 -> color=0.962542,0.0810806,0
wavelength wavelength=607 -> color=0.992309,0.00740998,0
wavelength wavelength=616 -> color=0.923411,0,0
wavelength wavelength=625 -> color=0.770522,0,0
wavelength wavelength=634 -> color=0.584545,0,0
wavelength wavelength=643 -> color=0.41554,0,0
wavelength wavelength=652 -> color=0.272194,0,0
wavelength wavelength=661 -> color=0.165624,0,0
wavelength wavelength=670 -> color=0.0928827,0,0
wavelength wavelength=679 -> color=0.053383,0,0
wavelength wavelength=688 -> color=0.0285362,0,0
wavelength wavelength=697 -> color=0.0149699,0,0
wavelength wavelength=706 -> color=0.00815419,0,0
wavelength wavelength=715 -> color=0.0043579,0,0
wavelength wavelength=724 -> color=0.00234004,0,0
wavelength wavelength=733 -> color=0.00122344,0,0
wavelength wavelength=742 -> color=0.000675367,0,0
wavelength wavelength=751 -> color=0.0002991,0,0
wavelength wavelength=760 -> color=0.000196213,0,0
wavelength wavelength=769 -> color=0.00012861,0,2.20754e-06
wavelength wavelength=778 -> color=5.14442e-05,0,8.83017e-07
wavelength wavelength=900 -> color=0
rgb_ramp interpolate=0 fac=-1 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.82,0.05,0.72 alpha=0.76
rgb_ramp interpolate=0 fac=0 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.82,0.05,0.72 alpha=0.76
rgb_ramp interpolate=0 fac=0.2 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.82,0.05,0.72 alpha=0.76
rgb_ramp interpolate=0 fac=0.6 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.07,0.78,0.29 alpha=0.64
rgb_ramp interpolate=0 fac=0.9 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.41,0.34,0.03 alpha=0.3
rgb_ramp interpolate=0 fac=1 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.64,0.69,0.76 alpha=0.38
rgb_ramp interpolate=0 fac=2 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.64,0.69,0.76 alpha=0.38
rgb_ramp interpolate=1 fac=-1 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.82,0.05,0.72 alpha=0.76
rgb_ramp interpolate=1 fac=0 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.82,0.05,0.72 alpha=0.76
rgb_ramp interpolate=1 fac=0.2 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.428,0.546,0.8 alpha=0.752
rgb_ramp interpolate=1 fac=0.6 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.206,0.604,0.186 alpha=0.504
rgb_ramp interpolate=1 fac=0.9 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.548,0.55,0.468 alpha=0.348
rgb_ramp interpolate=1 fac=1 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.64,0.69,0.76 alpha=0.38
rgb_ramp interpolate=1 fac=2 ramp=0.82,0.05,0.72,0.33,0.67,0.82,0.07,0.78,0.29,0.41,0.34,0.03,0.64,0.69,0.76 ramp_alpha=0.76,0.75,0.64,0.30,0.38 -> color=0.64,0.69,0.76 alpha=0.38
rgb_curves curves=0.93,0.97,0.81,0.86,0.94,0.41,0.23,0.04,0.24 value=-1.5,0.8,2.5 extrapolate=0 fac=0.4 min_x=-1 max_x=2 -> value=-0.528,0.784,1.596
vector_curves curves=0.22,0.71,0.38,0.62,0.72,0.30,0.72,0.36,0.71 value=-1.5,0.8,2.5 extrapolate=0 fac=0.4 min_x=-1 max_x=2 -> value=-0.812,0.7392,1.784
float_curve curve=0.69,0.44,0.17 value=-1.5 extrapolate=0 fac=0.4 min_x=-1 max_x=2 -> value=-0.624
float_curve curve=0.15,0.99,0.44 value=0.1 extrapolate=0 fac=0.4 min_x=-1 max_x=2 -> value=0.3664
float_curve curve=0.34,0.80,0.49 value=2.5 extrapolate=0 fac=0.4 min_x=-1 max_x=2 -> value=1.696
rgb_curves curves=0.94,0.11,0.65,0.81,0.66,0.43,0.84,0.75,0.64 value=-1.5,0.8,2.5 extrapolate=0 fac=1 min_x=-1 max_x=2 -> value=0.94,0.678,0.64
vector_curves curves=0.11,0.22,0.61,0.64,0.97,0.93,0.44,0.78,0.05 value=-1.5,0.8,2.5 extrapolate=0 fac=1 min_x=-1 max_x=2 -> value=0.11,0.932,0.0500004
float_curve curve=0.60,0.51,0.16 value=-1.5 extrapolate=0 fac=1 min_x=-1 max_x=2 -> value=0.6
float_curve curve=0.29,0.05,0.88 value=0.1 extrapolate=0 fac=1 min_x=-1 max_x=2 -> value=0.114
float_curve curve=0.22,0.67,0.42 value=2.5 extrapolate=0 fac=1 min_x=-1 max_x=2 -> value=0.42
rgb_curves curves=0.72,0.02,0.06,0.03,0.34,0.79,0.61,0.56,0.47 value=-1.5,0.8,2.5 extrapolate=1 fac=0.4 min_x=-1 max_x=2 -> value=-0.520001,0.6336,1.64534
vector_curves curves=0.27,0.58,0.52,0.89,0.18,0.39,0.06,0.97,0.70 value=-1.5,0.8,2.5 extrapolate=1 fac=0.4 min_x=-1 max_x=2 -> value=-0.874667,0.6152,1.82133
float_curve curve=0.04,0.33,0.12 value=-1.5 extrapolate=1 fac=0.4 min_x=-1 max_x=2 -> value=-0.922667
float_curve curve=0.56,0.51,0.09 value=0.1 extrapolate=1 fac=0.4 min_x=-1 max_x=2 -> value=0.269333
float_curve curve=0.18,0.22,0.30 value=2.5 extrapolate=1 fac=0.4 min_x=-1 max_x=2 -> value=1.63067
rgb_curves curves=0.81,0.06,0.31,0.73,0.06,0.44,0.23,0.75,0.96 value=-1.5,0.8,2.5 extrapolate=1 fac=1 min_x=-1 max_x=2 -> value=0.836667,0.198,1.13331
vector_curves curves=0.06,0.09,0.20,0.23,0.19,0.06,0.05,0.73,0.09 value=-1.5,0.8,2.5 extrapolate=1 fac=1 min_x=-1 max_x=2 -> value=0.00333346,0.298,0.0999989
float_curve curve=0.79,0.74,0.94 value=-1.5 extrapolate=1 fac=1 min_x=-1 max_x=2 -> value=0.806668
float_curve curve=0.71,0.53,0.87 value=0.1 extrapolate=1 fac=1 min_x=-1 max_x=2 -> value=0.578
float_curve curve=0.72,0.72,0.76 value=2.5 extrapolate=1 fac=1 min_x=-1 max_x=2 -> value=0.773331
noise_texture dimensions=1D w=0.96 type=fBM use_normalize=1 offset=0.52 gain=1.64 distortion=0 scale=2.25 detail=1.85 roughness=0.81 lacunarity=1.58 -> color=0.303991,0.471435,0.567069
noise_texture dimensions=1D w=-0.94 type=fBM use_normalize=1 offset=1.40 gain=2.58 distortion=0.7 scale=-0.06 detail=0.54 roughness=0.65 lacunarity=1.36 -> color=0.642752,0.462442,0.515839
noise_texture dimensions=1D w=2.58 type=fBM use_normalize=1 offset=1.33 gain=1.83 distortion=0 scale=2.52 detail=2.26 roughness=0.46 lacunarity=1.68 -> color=0.59141,0.277552,0.463399
noise_texture dimensions=1D w=-0.78 type=fBM use_normalize=1 offset=0.47 gain=2.90 distortion=0.7 scale=0.07 detail=0.91 roughness=0.41 lacunarity=1.19 -> color=0.651659,0.531027,0.656682
noise_texture dimensions=1D w=-2.03 type=multifractal use_normalize=0 offset=0.25 gain=2.11 distortion=0 scale=-2.09 detail=2.44 roughness=0.38 lacunarity=1.53 -> color=1.34876,1.14062,1.14892
noise_texture dimensions=1D w=-0.43 type=multifractal use_normalize=1 offset=0.26 gain=2.64 distortion=0.7 scale=-1.14 detail=1.65 roughness=0.82 lacunarity=2.37 -> color=1.45649,0.7055,0.424925
noise_texture dimensions=1D w=0.21 type=hybrid_multifractal use_normalize=0 offset=1.03 gain=0.67 distortion=0 scale=-1.88 detail=2.96 roughness=0.71 lacunarity=1.29 -> color=0.698211,1.59347,1.61703
noise_texture dimensions=1D w=-0.87 type=hybrid_multifractal use_normalize=1 offset=1.10 gain=1.42 distortion=0.7 scale=2.61 detail=2.55 roughness=0.55 lacunarity=2.22 -> color=1.99381,1.29525,2.65245
noise_texture dimensions=1D w=-2.80 type=ridged_multifractal use_normalize=1 offset=0.51 gain=0.80 distortion=0 scale=2.69 detail=0.81 roughness=0.63 lacunarity=2.45 -> color=0.191441,0.0431403,0.208352
noise_texture dimensions=1D w=0.38 type=ridged_multifractal use_normalize=0 offset=0.09 gain=2.59 distortion=0.7 scale=-1.17 detail=0.73 roughness=0.74 lacunarity=1.35 -> color=0.0511738,0.000969854,0.0322958
noise_texture dimensions=1D w=-2.19 type=hetero_terrain use_normalize=1 offset=1.05 gain=0.52 distortion=0 scale=-2.42 detail=1.11 roughness=0.82 lacunarity=1.21 -> color=1.69471,2.4539,1.76006
noise_texture dimensions=1D w=2.34 type=hetero_terrain use_normalize=0 offset=0.11 gain=1.93 distortion=0.7 scale=0.06 detail=1.80 roughness=0.80 lacunarity=2.18 -> color=0.406341,-0.19902,-0.109127
noise_texture dimensions=2D vector=-0.87,-0.40,-2.56 type=fBM use_normalize=1 offset=0.87 gain=1.69 distortion=0 scale=0.07 detail=0.62 roughness=0.73 lacunarity=1.20 -> color=0.500388,0.322047,0.45932
noise_texture dimensions=2D vector=1.70,-2.51,-1.58 type=fBM use_normalize=0 offset=0.03 gain=1.71 distortion=0.7 scale=-1.90 detail=2.09 roughness=0.35 lacunarity=1.66 -> color=-0.123585,0.00370621,0.0926171
noise_texture dimensions=2D vector=2.01,1.24,2.58 type=fBM use_normalize=0 offset=0.90 gain=0.91 distortion=0 scale=1.15 detail=0.65 roughness=0.82 lacunarity=1.83 -> color=0.796948,-0.280973,0.338549
noise_texture dimensions=2D vector=-0.07,0.07,0.99 type=fBM use_normalize=0 offset=1.28 gain=1.75 distortion=0.7 scale=-0.90 detail=2.80 roughness=0.67 lacunarity=1.47 -> color=-0.585107,-1.1109,-0.749311
noise_texture dimensions=2D vector=-0.51,-2.57,-2.62 type=multifractal use_normalize=1 offset=1.34 gain=1.93 distortion=0 scale=-0.11 detail=1.98 roughness=0.80 lacunarity=1.03 -> color=2.11217,0.458929,1.99614
noise_texture dimensions=2D vector=1.90,2.22,2.71 type=multifractal use_normalize=0 offset=1.36 gain=1.06 distortion=0.7 scale=-1.43 detail=1.25 roughness=0.21 lacunarity=1.24 -> color=1.13579,1.21077,1.26599
noise_texture dimensions=2D vector=-1.70,-0.86,0.92 type=hybrid_multifractal use_normalize=1 offset=0.07 gain=1.58 distortion=0 scale=2.56 detail=1.70 roughness=0.60 lacunarity=1.91 -> color=-0.556252,0.12931,0.0626866
noise_texture dimensions=2D vector=0.13,0.40,2.24 type=hybrid_multifractal use_normalize=0 offset=0.48 gain=1.38 distortion=0.7 scale=-0.62 detail=1.19 roughness=0.51 lacunarity=2.25 -> color=0.531462,-0.0633986,0.0735227
noise_texture dimensions=2D vector=-2.58,0.12,-0.17 type=ridged_multifractal use_normalize=0 offset=0.06 gain=2.10 distortion=0 scale=-2.53 detail=1.45 roughness=0.43 lacunarity=1.78 -> color=0.000130723,0.0306758,0.092489
noise_texture dimensions=2D vector=0.32,0.37,1.45 type=ridged_multifractal use_normalize=0 offset=0.84 gain=1.74 distortion=0.7 scale=-2.92 detail=0.50 roughness=0.61 lacunarity=1.08 -> color=0.31972,0.34543,0.0765826
noise_texture dimensions=2D vector=0.97,-1.18,-2.47 type=hetero_terrain use_normalize=1 offset=1.23 gain=1.59 distortion=0 scale=1.13 detail=2.27 roughness=0.45 lacunarity=1.24 -> color=0.872859,1.90645,2.79894
noise_texture dimensions=2D vector=-0.98,1.85,0.41 type=hetero_terrain use_normalize=1 offset=1.40 gain=0.61 distortion=0.7 scale=-0.82 detail=1.43 roughness=0.60 lacunarity=2.33 -> color=1.72356,2.15454,2.74399
noise_texture dimensions=3D vector=-0.60,-0.20,-1.11 type=fBM use_normalize=0 offset=0.67 gain=0.91 distortion=0 scale=-1.75 detail=0.41 roughness=0.32 lacunarity=1.20 -> color=-0.0761311,-0.035548,0.0346106
noise_texture dimensions=3D vector=0.06,-1.13,0.12 type=fBM use_normalize=1 offset=0.35 gain=2.27 distortion=0.7 scale=-0.19 detail=1.52 roughness=0.42 lacunarity=2.26 -> color=0.422972,0.509098,0.470051
noise_texture dimensions=3D vector=2.89,-2.29,-0.72 type=fBM use_normalize=0 offset=0.42 gain=0.89 distortion=0 scale=-2.96 detail=1.96 roughness=0.71 lacunarity=1.93 -> color=0.0443775,0.11082,-0.0950679
noise_texture dimensions=3D vector=-1.76,-2.49,-2.36 type=fBM use_normalize=1 offset=0.67 gain=1.83 distortion=0.7 scale=-0.82 detail=1.61 roughness=0.30 lacunarity=1.60 -> color=0.303488,0.452984,0.442444
noise_texture dimensions=3D vector=-1.84,2.85,-0.30 type=multifractal use_normalize=1 offset=0.67 gain=2.63 distortion=0 scale=-2.78 detail=1.17 roughness=0.84 lacunarity=2.16 -> color=1.39749,0.834151,0.824272
noise_texture dimensions=3D vector=-2.83,-2.64,1.03 type=multifractal use_normalize=0 offset=1.26 gain=1.18 distortion=0.7 scale=2.26 detail=2.93 roughness=0.59 lacunarity=1.67 -> color=0.777085,0.556557,0.887861
noise_texture dimensions=3D vector=-2.68,-0.19,2.58 type=hybrid_multifractal use_normalize=1 offset=0.66 gain=2.72 distortion=0 scale=-2.39 detail=1.40 roughness=0.56 lacunarity=1.25 -> color=0.301286,1.65098,1.40049
noise_texture dimensions=3D vector=0.03,-1.08,-0.90 type=hybrid_multifractal use_normalize=1 offset=1.33 gain=2.03 distortion=0.7 scale=2.14 detail=0.41 roughness=0.34 lacunarity=2.18 -> color=1.886,1.50097,1.2447
noise_texture dimensions=3D vector=1.19,-0.45,-0.28 type=ridged_multifractal use_normalize=0 offset=1.33 gain=2.12 distortion=0 scale=-2.07 detail=2.97 roughness=0.59 lacunarity=2.41 -> color=2.64132,1.8009,2.26299
noise_texture dimensions=3D vector=1.44,-1.18,0.49 type=ridged_multifractal use_normalize=1 offset=0.02 gain=1.72 distortion=0.7 scale=-0.33 detail=0.94 roughness=0.73 lacunarity=1.26 -> color=4.06199e-05,0.000234488,0.160186
noise_texture dimensions=3D vector=-2.26,-1.09,2.97 type=hetero_terrain use_normalize=1 offset=0.27 gain=0.88 distortion=0 scale=-2.37 detail=1.48 roughness=0.67 lacunarity=2.40 -> color=0.106917,-0.308052,0.21441
noise_texture dimensions=3D vector=-0.22,-0.09,-0.64 type=hetero_terrain use_normalize=1 offset=1.09 gain=1.30 distortion=0.7 scale=0.55 detail=1.61 roughness=0.35 lacunarity=1.36 -> color=2.46113,2.15532,1.47503
noise_texture dimensions=4D vector=-1.07,0.72,-2.63 w=-0.48 type=fBM use_normalize=0 offset=1.29 gain=2.83 distortion=0 scale=-2.69 detail=0.09 roughness=0.45 lacunarity=1.90 -> color=-0.190586,-0.244371,-0.250504
noise_texture dimensions=4D vector=2.44,-1.12,2.97 w=-0.69 type=fBM use_normalize=1 offset=0.31 gain=2.76 distortion=0.7 scale=2.96 detail=2.32 roughness=0.21 lacunarity=1.98 -> color=0.504415,0.474574,0.60814
noise_texture dimensions=4D vector=-1.67,-2.60,0.67 w=-0.69 type=fBM use_normalize=1 offset=0.91 gain=2.45 distortion=0 scale=2.04 detail=2.13 roughness=0.41 lacunarity=1.65 -> color=0.427202,0.44869,0.582279
noise_texture dimensions=4D vector=0.20,1.40,2.92 w=1.52 type=fBM use_normalize=1 offset=0.14 gain=1.52 distortion=0.7 scale=-2.08 detail=0.43 roughness=0.51 lacunarity=1.81 -> color=0.419324,0.434429,0.553429
noise_texture dimensions=4D vector=2.82,-2.04,2.81 w=-2.28 type=multifractal use_normalize=1 offset=1.41 gain=1.02 distortion=0 scale=-2.05 detail=1.75 roughness=0.29 lacunarity=1.20 -> color=0.933303,0.586354,0.887358
noise_texture dimensions=4D vector=0.57,-2.88,1.68 w=-1.64 type=multifractal use_normalize=1 offset=0.91 gain=2.33 distortion=0.7 scale=1.09 detail=2.08 roughness=0.61 lacunarity=1.05 -> color=1.45352,0.74659,1.18358
noise_texture dimensions=4D vector=-1.75,1.25,-1.32 w=1.44 type=hybrid_multifractal use_normalize=0 offset=0.20 gain=1.67 distortion=0 scale=2.97 detail=2.95 roughness=0.47 lacunarity=1.04 -> color=0.312896,0.292037,0.299386
noise_texture dimensions=4D vector=2.45,-2.97,1.18 w=-2.75 type=hybrid_multifractal use_normalize=1 offset=1.33 gain=2.30 distortion=0.7 scale=-1.76 detail=2.46 roughness=0.33 lacunarity=2.20 -> color=1.8638,1.63877,2.18093
noise_texture dimensions=4D vector=2.58,0.46,1.26 w=-0.10 type=ridged_multifractal use_normalize=0 offset=1.30 gain=1.33 distortion=0 scale=-0.33 detail=0.84 roughness=0.50 lacunarity=1.97 -> color=1.68143,0.931324,1.64053
noise_texture dimensions=4D vector=-1.76,-2.61,-1.57 w=-2.87 type=ridged_multifractal use_normalize=1 offset=0.62 gain=1.42 distortion=0.7 scale=0.29 detail=2.01 roughness=0.52 lacunarity=1.92 -> color=0.294027,0.225474,0.0243334
noise_texture dimensions=4D vector=-2.95,-0.42,1.71 w=-0.51 type=hetero_terrain use_normalize=0 offset=0.08 gain=2.54 distortion=0 scale=1.91 detail=2.58 roughness=0.69 lacunarity=1.99 -> color=0.36005,0.435596,-0.208078
noise_texture dimensions=4D vector=-0.27,1.13,0.14 w=0.51 type=hetero_terrain use_normalize=1 offset=1.17 gain=1.96 distortion=0.7 scale=-2.72 detail=1.05 roughness=0.79 lacunarity=1.37 -> color=2.55592,2.23204,2.48199
noise_texture vector=1.53,-2.27,0.41 detail=-1 -> fac=0.621892
noise_texture vector=1.53,-2.27,0.41 detail=40 lacunarity=1.2 roughness=0.9 -> fac=0.486037
noise_texture vector=1.53,-2.27,0.41 roughness=-1 -> fac=0.621892
noise_texture vector=1.53,-2.27,0.41 roughness=1.5 -> fac=0.478614
noise_texture vector=1.53,-2.27,0.41 lacunarity=0 -> fac=0.569652
noise_texture vector=1.53,-2.27,0.41 scale=0 -> fac=0.5
noise_texture vector=1.53,-2.27,0.41 scale=65536 -> fac=0.567751
noise_texture vector=1.53,-2.27,0.41 scale=4194304 -> fac=0.507593
white_noise_texture dimensions=1D w=0.84 -> value=0.246109 color=0.246109,0.360128,0.634419
white_noise_texture dimensions=2D vector=-0.38,-2.11,-2.89 -> value=0.576679 color=0.576679,0.64979,0.0834923
white_noise_texture dimensions=3D vector=-2.22,-1.27,-0.17 -> value=0.542736 color=0.542736,0.543445,0.396506
white_noise_texture dimensions=4D vector=-2.84,-2.60,1.78 w=2.88 -> value=0.05431 color=0.05431,0.576931,0.505459
white_noise_texture dimensions=1D w=-0.41 -> value=0.139269 color=0.139269,0.0733392,0.46428
white_noise_texture dimensions=2D vector=-0.18,0.62,-2.42 -> value=0.829191 color=0.829191,0.326303,0.967566
white_noise_texture dimensions=3D vector=0.23,1.04,2.67 -> value=0.810633 color=0.810633,0.398164,0.663005
white_noise_texture dimensions=4D vector=0.86,0.27,-0.54 w=2.47 -> value=0.0370531 color=0.0370531,0.91363,0.105009
voronoi_texture scale=2.20 dimensions=1D w=0.55 feature=f1 metric=manhattan -> distance=0.0616395 color=0.14836,0.622926,0.540482 w=0.521982
voronoi_texture scale=-2.42 dimensions=1D w=-0.78 feature=f1 metric=manhattan use_normalize=1 randomness=0.63 detail=2.20 roughness=0.51 lacunarity=1.10 -> distance=0.674459 color=0.884887,0.573694,0.990881 w=-0.968105
voronoi_texture scale=-0.41 dimensions=1D w=-2.98 feature=f2 metric=manhattan -> distance=0.639374 color=0.582426,0.14956,0.544475 w=-1.42055
voronoi_texture scale=-2.45 dimensions=1D w=2.79 feature=f2 metric=manhattan use_normalize=0 randomness=0.92 detail=0.59 roughness=0.68 lacunarity=1.89 -> distance=0.73104 color=1.00869,0.926972,0.664686 w=2.61967
voronoi_texture scale=-1.34 dimensions=1D w=0.57 feature=smooth_f1 metric=manhattan smoothness=0.59 -> distance=0.0723127 color=0.163887,0.294934,0.905046 w=0.623965
voronoi_texture scale=-0.37 dimensions=1D w=0.72 feature=smooth_f1 metric=manhattan smoothness=0.59 use_normalize=0 randomness=0.70 detail=1.68 roughness=0.47 lacunarity=1.06 -> distance=0.922035 color=0.430935,0.34632,1.22151 w=1.34338
voronoi_texture scale=-2.67 dimensions=1D w=-0.35 feature=distance_to_edge -> distance=0.0691069
voronoi_texture scale=1.47 dimensions=1D w=0.08 feature=distance_to_edge use_normalize=1 randomness=0.94 detail=2.61 roughness=0.74 lacunarity=2.42 -> distance=0.313344
voronoi_texture scale=1.56 dimensions=1D w=0.95 feature=distance_to_edge -> distance=0.534624
voronoi_texture scale=-0.52 dimensions=1D w=1.00 feature=distance_to_edge use_normalize=1 randomness=0.62 detail=1.76 roughness=0.33 lacunarity=1.76 -> distance=0.357502
voronoi_texture scale=2.84 dimensions=1D w=-2.11 feature=distance_to_edge -> distance=0.0788726
voronoi_texture scale=1.96 dimensions=1D w=2.36 feature=distance_to_edge use_normalize=1 randomness=0.63 detail=1.89 roughness=0.41 lacunarity=1.09 -> distance=0.0623634
voronoi_texture scale=0.01 dimensions=1D w=-2.17 feature=n_sphere_radius -> radius=0.282967
voronoi_texture scale=-0.27 dimensions=1D w=-2.17 feature=n_sphere_radius use_normalize=1 randomness=0.89 detail=0.93 roughness=0.89 lacunarity=2.32 -> radius=0.306841
voronoi_texture scale=2.86 dimensions=1D w=-2.25 feature=n_sphere_radius -> radius=0.375059
voronoi_texture scale=1.62 dimensions=1D w=0.23 feature=n_sphere_radius use_normalize=0 randomness=0.61 detail=2.19 roughness=0.84 lacunarity=1.81 -> radius=0.36761
voronoi_texture scale=-2.41 dimensions=2D vector=0.01,-2.87,-0.59 feature=f1 metric=euclidean -> distance=0.0442907 color=0.130733,0.264166,0.194957 position=-0.00469516,-2.85896,0
voronoi_texture scale=0.44 dimensions=2D vector=-1.07,0.72,1.17 feature=f1 metric=euclidean use_normalize=0 randomness=0.85 detail=0.85 roughness=0.65 lacunarity=2.09 -> distance=0.646815 color=0.124052,1.19316,0.739295 position=-1.08673,0.167165,0
voronoi_texture scale=1.84 dimensions=2D vector=-2.74,-1.98,0.70 feature=f1 metric=manhattan -> distance=0.288044 color=0.679129,0.434962,0.211886 position=-2.7506,-1.83406,0
voronoi_texture scale=-1.80 dimensions=2D vector=-2.30,0.18,1.52 feature=f1 metric=manhattan use_normalize=1 randomness=0.36 detail=1.50 roughness=0.44 lacunarity=2.31 -> distance=0.428556 color=0.244798,0.317632,0.300794 position=-2.31185,0.303686,0
voronoi_texture scale=-1.28 dimensions=2D vector=2.04,-0.39,0.69 feature=f1 metric=chebychev -> distance=0.222435 color=0.356102,0.908699,0.635081 position=2.16933,-0.216223,0
voronoi_texture scale=-2.66 dimensions=2D vector=1.87,-2.58,0.58 feature=f1 metric=chebychev use_normalize=0 randomness=0.46 detail=0.65 roughness=0.55 lacunarity=2.35 -> distance=0.178653 color=0.648245,1.32967,0.450062 position=1.84217,-2.6217,0
voronoi_texture scale=-2.80 dimensions=2D vector=1.85,-1.89,1.61 feature=f1 metric=minkowski exponent=2.98 -> distance=0.33049 color=0.369496,0.748976,0.0423335 position=1.74891,-1.80547,0
voronoi_texture scale=2.09 dimensions=2D vector=0.82,1.94,-0.42 feature=f1 metric=minkowski exponent=2.98 use_normalize=1 randomness=0.73 detail=0.85 roughness=0.53 lacunarity=1.65 -> distance=0.531007 color=0.647902,0.135182,0.77523 position=0.834595,2.05029,0
voronoi_texture scale=-2.60 dimensions=2D vector=-1.64,1.86,-2.64 feature=f2 metric=euclidean -> distance=0.370182 color=0.184651,0.0321576,0.534253 position=-1.50657,1.81034,0
voronoi_texture scale=-2.07 dimensions=2D vector=-0.32,1.88,-1.69 feature=f2 metric=euclidean use_normalize=1 randomness=0.96 detail=1.53 roughness=0.30 lacunarity=1.27 -> distance=0.308327 color=0.869234,0.82069,0.410556 position=-0.546049,1.78963,0
voronoi_texture scale=1.21 dimensions=2D vector=-2.99,-1.13,1.66 feature=f2 metric=manhattan -> distance=0.931796 color=0.365408,0.474898,0.387735 position=-3.7213,-1.09122,0
voronoi_texture scale=1.14 dimensions=2D vector=2.98,2.39,1.79 feature=f2 metric=manhattan use_normalize=1 randomness=0.38 detail=2.05 roughness=0.83 lacunarity=2.17 -> distance=0.33393 color=0.626432,0.365964,0.421169 position=2.81269,2.38193,0
voronoi_texture scale=-2.41 dimensions=2D vector=-2.85,-1.61,-0.04 feature=f2 metric=chebychev -> distance=0.664369 color=0.143091,0.826343,0.162757 position=-2.93793,-1.88567,0
voronoi_texture scale=-1.00 dimensions=2D vector=-1.22,0.75,-1.79 feature=f2 metric=chebychev use_normalize=1 randomness=0.76 detail=2.36 roughness=0.47 lacunarity=1.80 -> distance=0.305761 color=0.261907,0.785026,0.452115 position=-1.09743,0.762735,0
voronoi_texture scale=0.32 dimensions=2D vector=0.57,2.36,-0.40 feature=f2 metric=minkowski exponent=1.05 -> distance=0.730512 color=0.828219,0.736301,0.688925 position=0.416366,4.51482,0
voronoi_texture scale=2.67 dimensions=2D vector=-0.47,1.53,0.75 feature=f2 metric=minkowski exponent=1.05 use_normalize=1 randomness=0.70 detail=0.53 roughness=0.45 lacunarity=1.96 -> distance=0.222036 color=0.184863,0.261657,0.803747 position=-0.633458,1.52381,0
voronoi_texture scale=0.05 dimensions=2D vector=0.59,-0.13,-0.47 feature=smooth_f1 metric=euclidean smoothness=0.17 -> distance=0.655903 color=0.0799049,0.768539,0.476196 position=-12.2756,2.43119,0
voronoi_texture scale=0.37 dimensions=2D vector=1.60,-1.05,2.66 feature=smooth_f1 metric=euclidean smoothness=0.17 use_normalize=0 randomness=0.34 detail=1.17 roughness=0.50 lacunarity=1.14 -> distance=0.766933 color=0.045518,1.31039,0.718017 position=0.805545,-1.99603,0
voronoi_texture scale=1.50 dimensions=2D vector=2.46,1.62,-0.27 feature=smooth_f1 metric=manhattan smoothness=0.65 -> distance=0.716136 color=0.416954,0.55039,0.353749 position=2.29546,1.61575,0
voronoi_texture scale=2.83 dimensions=2D vector=-1.30,1.82,-0.56 feature=smooth_f1 metric=manhattan smoothness=0.65 use_normalize=1 randomness=0.96 detail=2.71 roughness=0.22 lacunarity=1.99 -> distance=0.330283 color=0.371098,0.136389,0.586707 position=-1.25712,1.8293,0
voronoi_texture scale=-2.63 dimensions=2D vector=1.63,0.06,-0.74 feature=smooth_f1 metric=chebychev smoothness=0.03 -> distance=0.694582 color=0.362381,0.0892056,0.732938 position=1.72582,0.0139211,0
voronoi_texture scale=-0.27 dimensions=2D vector=0.60,-1.50,-2.76 feature=smooth_f1 metric=chebychev smoothness=0.03 use_normalize=0 randomness=0.84 detail=1.68 roughness=0.47 lacunarity=2.20 -> distance=0.832681 color=0.563539,1.1952,0.946302 position=1.07118,-1.27977,0
voronoi_texture scale=-1.04 dimensions=2D vector=-2.46,-0.18,-0.85 feature=smooth_f1 metric=minkowski exponent=1.16 smoothness=0.05 -> distance=0.509441 color=0.789365,0.178318,0.71119 position=-2.03849,-0.079117,0
voronoi_texture scale=0.16 dimensions=2D vector=1.61,2.33,-0.87 feature=smooth_f1 metric=minkowski exponent=1.16 smoothness=0.05 use_normalize=0 randomness=0.35 detail=2.48 roughness=0.61 lacunarity=1.53 -> distance=0.710213 color=0.464485,0.881285,0.484617 position=0.912703,1.99934,0
voronoi_texture scale=-1.06 dimensions=2D vector=-1.14,2.96,1.99 feature=distance_to_edge -> distance=0.0653161
voronoi_texture scale=2.24 dimensions=2D vector=-1.19,-2.97,-0.11 feature=distance_to_edge use_normalize=1 randomness=0.72 detail=2.96 roughness=0.64 lacunarity=2.05 -> distance=0.31742
voronoi_texture scale=2.49 dimensions=2D vector=-1.78,-2.01,0.32 feature=distance_to_edge -> distance=0.0970279
voronoi_texture scale=2.45 dimensions=2D vector=2.13,0.73,-1.10 feature=distance_to_edge use_normalize=0 randomness=0.40 detail=0.73 roughness=0.31 lacunarity=1.39 -> distance=0.0775223
voronoi_texture scale=-1.26 dimensions=2D vector=2.38,1.63,1.33 feature=distance_to_edge -> distance=0.088977
voronoi_texture scale=-2.59 dimensions=2D vector=2.90,0.91,-0.98 feature=distance_to_edge use_normalize=0 randomness=0.41 detail=1.34 roughness=0.48 lacunarity=1.17 -> distance=0.0106944
voronoi_texture scale=-2.34 dimensions=2D vector=0.61,-1.99,-0.40 feature=n_sphere_radius -> radius=0.216081
voronoi_texture scale=-1.23 dimensions=2D vector=-2.91,-1.15,0.11 feature=n_sphere_radius use_normalize=0 randomness=0.38 detail=1.39 roughness=0.78 lacunarity=1.69 -> radius=0.449325
voronoi_texture scale=-2.75 dimensions=2D vector=-2.94,1.69,2.87 feature=n_sphere_radius -> radius=0.434313
voronoi_texture scale=-1.52 dimensions=2D vector=-2.54,-0.29,-1.17 feature=n_sphere_radius use_normalize=1 randomness=0.48 detail=1.05 roughness=0.40 lacunarity=1.04 -> radius=0.339252
voronoi_texture scale=2.87 dimensions=3D vector=1.12,1.01,-2.85 feature=f1 metric=euclidean -> distance=0.455962 color=0.119534,0.455973,0.766693 position=1.08695,0.85574,-2.86875
voronoi_texture scale=2.03 dimensions=3D vector=-2.83,-1.64,-0.15 feature=f1 metric=euclidean use_normalize=0 randomness=0.44 detail=0.58 roughness=0.83 lacunarity=1.93 -> distance=0.769585 color=0.15633,0.984963,1.02334 position=-2.86684,-1.7713,-0.263327
voronoi_texture scale=-0.61 dimensions=3D vector=0.46,0.10,-1.43 feature=f1 metric=manhattan -> distance=0.800516 color=0.0279577,0.851831,0.467511 position=-0.0458323,0.242901,-0.766412
voronoi_texture scale=-0.69 dimensions=3D vector=0.26,-0.89,2.92 feature=f1 metric=manhattan use_normalize=0 randomness=0.46 detail=0.19 roughness=0.81 lacunarity=1.48 -> distance=1.06743 color=0.838272,0.724234,0.297221 position=-0.456929,-0.557017,2.73906
voronoi_texture scale=-1.75 dimensions=3D vector=-0.12,-0.64,2.41 feature=f1 metric=chebychev -> distance=0.31253 color=0.495392,0.0602027,0.469969 position=-0.283081,-0.60583,2.58859
voronoi_texture scale=-1.69 dimensions=3D vector=-2.85,-2.69,-1.10 feature=f1 metric=chebychev use_normalize=1 randomness=0.67 detail=1.60 roughness=0.40 lacunarity=1.27 -> distance=0.653941 color=0.471771,0.323756,0.64328 position=-2.7498,-2.65793,-0.947895
voronoi_texture scale=-0.54 dimensions=3D vector=-2.61,1.13,-2.21 feature=f1 metric=minkowski exponent=1.43 -> distance=0.814937 color=0.635653,0.051794,0.35296 position=-3.02899,-0.0959147,-2.50548
voronoi_texture scale=-1.83 dimensions=3D vector=-0.66,-1.37,-2.73 feature=f1 metric=minkowski exponent=1.43 use_normalize=1 randomness=0.81 detail=1.78 roughness=0.78 lacunarity=2.32 -> distance=0.291635 color=0.528229,0.509337,0.797256 position=-0.636908,-1.4059,-2.70348
voronoi_texture scale=-2.03 dimensions=3D vector=-1.86,0.13,0.20 feature=f2 metric=euclidean -> distance=0.598592 color=0.547931,0.278383,0.483016 position=-1.74775,-0.137135,0.254672
voronoi_texture scale=2.05 dimensions=3D vector=-2.47,-0.12,-2.68 feature=f2 metric=euclidean use_normalize=1 randomness=0.97 detail=2.73 roughness=0.22 lacunarity=1.85 -> distance=0.11098 color=0.571714,0.768676,0.505709 position=-2.54813,-0.0969378,-2.71025
voronoi_texture scale=1.91 dimensions=3D vector=0.52,-0.15,-1.95 feature=f2 metric=manhattan -> distance=1.25677 color=0.0377864,0.792768,0.984045 position=0.543344,-0.632058,-2.10259
voronoi_texture scale=2.82 dimensions=3D vector=0.40,1.87,2.61 feature=f2 metric=manhattan use_normalize=1 randomness=0.31 detail=2.40 roughness=0.79 lacunarity=1.06 -> distance=0.269894 color=0.294599,0.620758,0.896632 position=0.351681,1.79552,2.63977
voronoi_texture scale=0.49 dimensions=3D vector=0.07,-0.79,1.90 feature=f2 metric=chebychev -> distance=0.572523 color=0.332715,0.443701,0.503523 position=0.679009,-1.1353,3.06841
voronoi_texture scale=-0.86 dimensions=3D vector=2.08,-0.34,2.65 feature=f2 metric=chebychev use_normalize=1 randomness=0.91 detail=0.19 roughness=0.44 lacunarity=1.71 -> distance=0.301101 color=0.0981707,0.962336,0.348934 position=2.21204,0.0776777,2.06652
voronoi_texture scale=-0.48 dimensions=3D vector=0.60,1.83,-2.55 feature=f2 metric=minkowski exponent=2.98 -> distance=0.723598 color=0.981902,0.462999,0.808353 position=0.0377049,3.20208,-1.68407
voronoi_texture scale=2.40 dimensions=3D vector=0.52,-2.64,1.58 feature=f2 metric=minkowski exponent=2.98 use_normalize=0 randomness=0.56 detail=1.86 roughness=0.27 lacunarity=2.03 -> distance=1.02474 color=0.780335,0.438308,0.26791 position=0.520497,-2.7891,1.34523
voronoi_texture scale=2.07 dimensions=3D vector=-1.34,0.54,1.60 feature=smooth_f1 metric=euclidean smoothness=0.75 -> distance=0.462853 color=0.388177,0.420703,0.405083 position=-1.4239,0.365386,1.48282
voronoi_texture scale=1.30 dimensions=3D vector=-2.22,-2.00,1.12 feature=smooth_f1 metric=euclidean smoothness=0.75 use_normalize=0 randomness=0.62 detail=1.54 roughness=0.82 lacunarity=2.02 -> distance=0.719199 color=0.887926,1.83063,0.935824 position=-2.1797,-2.0424,1.13867
voronoi_texture scale=0.09 dimensions=3D vector=-1.44,0.39,-1.05 feature=smooth_f1 metric=manhattan smoothness=0.88 -> distance=0.59373 color=0.0702032,0.346574,0.225095 position=-1.52076,2.41316,0.200262
voronoi_texture scale=-0.27 dimensions=3D vector=-1.91,-1.24,-2.51 feature=smooth_f1 metric=manhattan smoothness=0.88 use_normalize=1 randomness=0.82 detail=0.08 roughness=0.55 lacunarity=1.18 -> distance=0.385076 color=0.281241,0.251195,0.292999 position=-0.841443,-0.489875,-2.12006
voronoi_texture scale=1.02 dimensions=3D vector=-2.38,-0.07,-2.50 feature=smooth_f1 metric=chebychev smoothness=0.48 -> distance=0.313184 color=0.270948,0.718714,0.653125 position=-2.67554,-0.275771,-2.35287
voronoi_texture scale=-1.94 dimensions=3D vector=-2.64,-1.33,-1.39 feature=smooth_f1 metric=chebychev smoothness=0.48 use_normalize=1 randomness=0.91 detail=2.03 roughness=0.67 lacunarity=2.27 -> distance=0.524737 color=0.429756,0.533981,0.280673 position=-2.6038,-1.3086,-1.33292
voronoi_texture scale=-2.86 dimensions=3D vector=-0.93,2.07,1.28 feature=smooth_f1 metric=minkowski exponent=1.64 smoothness=0.86 -> distance=0.434595 color=0.243305,0.168222,0.502451 position=-0.854536,2.07257,1.27178
voronoi_texture scale=-1.61 dimensions=3D vector=0.07,-0.64,2.96 feature=smooth_f1 metric=minkowski exponent=1.64 smoothness=0.86 use_normalize=1 randomness=0.31 detail=2.62 roughness=0.37 lacunarity=2.45 -> distance=0.283482 color=0.474144,0.24528,0.467919 position=-0.0370474,-0.616723,3.00823
voronoi_texture scale=1.89 dimensions=3D vector=0.16,-2.77,-0.46 feature=distance_to_edge -> distance=0.0167253
voronoi_texture scale=-1.87 dimensions=3D vector=-1.46,0.11,2.75 feature=distance_to_edge use_normalize=1 randomness=0.33 detail=0.96 roughness=0.52 lacunarity=2.22 -> distance=0.138948
voronoi_texture scale=-2.53 dimensions=3D vector=-1.37,-0.98,2.55 feature=distance_to_edge -> distance=0.0853413
voronoi_texture scale=-0.42 dimensions=3D vector=1.99,1.50,-2.03 feature=distance_to_edge use_normalize=0 randomness=0.72 detail=2.14 roughness=0.49 lacunarity=1.77 -> distance=0.0627776
voronoi_texture scale=-0.74 dimensions=3D vector=2.62,-0.26,-0.61 feature=distance_to_edge -> distance=0.00380021
voronoi_texture scale=1.30 dimensions=3D vector=-1.56,0.25,1.87 feature=distance_to_edge use_normalize=0 randomness=0.49 detail=1.24 roughness=0.54 lacunarity=2.44 -> distance=0.0415642
voronoi_texture scale=0.53 dimensions=3D vector=-0.66,-1.42,1.62 feature=n_sphere_radius -> radius=0.306228
voronoi_texture scale=-1.68 dimensions=3D vector=-0.06,-2.04,-0.10 feature=n_sphere_radius use_normalize=0 randomness=0.49 detail=2.56 roughness=0.25 lacunarity=2.06 -> radius=0.374552
voronoi_texture scale=-2.69 dimensions=3D vector=0.93,1.71,-2.65 feature=n_sphere_radius -> radius=0.339773
voronoi_texture scale=0.57 dimensions=3D vector=-0.17,1.45,-1.75 feature=n_sphere_radius use_normalize=0 randomness=0.57 detail=0.52 roughness=0.27 lacunarity=1.82 -> radius=0.367897
voronoi_texture scale=2.94 dimensions=4D vector=-1.26,-1.62,1.35 w=0.37 feature=f1 metric=euclidean -> distance=0.970083 color=0.846118,0.593533,0.701837 position=-1.41289,-1.4988,1.25913 w=0.620105
voronoi_texture scale=-1.88 dimensions=4D vector=-0.41,2.43,1.47 w=0.52 feature=f1 metric=euclidean use_normalize=0 randomness=0.54 detail=0.96 roughness=0.47 lacunarity=1.98 -> distance=0.86772 color=0.587536,0.473841,1.12099 position=-0.625262,2.47689,1.43055 w=0.501619
voronoi_texture scale=1.58 dimensions=4D vector=1.76,-1.09,2.42 w=-1.94 feature=f1 metric=manhattan -> distance=1.28934 color=0.17226,0.0669932,0.636839 position=2.00776,-1.22342,2.3018 w=-2.25666
voronoi_texture scale=1.23 dimensions=4D vector=2.49,0.75,0.19 w=-0.14 feature=f1 metric=manhattan use_normalize=0 randomness=0.53 detail=1.06 roughness=0.46 lacunarity=1.95 -> distance=1.17473 color=0.725932,0.353617,0.731595 position=2.62985,0.70738,0.166536 w=-0.0184434
voronoi_texture scale=-0.07 dimensions=4D vector=-1.21,2.10,-2.17 w=-0.60 feature=f1 metric=chebychev -> distance=0.568982 color=0.225338,0.82845,0.720882 position=-3.21911,2.45072,-10.2983 w=0.315565
voronoi_texture scale=-2.07 dimensions=4D vector=1.22,-2.80,-2.55 w=-0.79 feature=f1 metric=chebychev use_normalize=1 randomness=0.73 detail=2.74 roughness=0.70 lacunarity=2.16 -> distance=0.440206 color=0.809303,0.474739,0.541245 position=1.19714,-2.77621,-2.57997 w=-0.806992
voronoi_texture scale=-2.16 dimensions=4D vector=-0.11,-0.96,0.55 w=-2.67 feature=f1 metric=minkowski exponent=2.77 -> distance=0.626082 color=0.163578,0.587071,0.833989 position=-0.0757306,-0.734755,0.53982 w=-2.44433
voronoi_texture scale=-2.61 dimensions=4D vector=2.09,1.46,2.69 w=-2.45 feature=f1 metric=minkowski exponent=2.77 use_normalize=1 randomness=0.66 detail=0.82 roughness=0.62 lacunarity=1.51 -> distance=0.418051 color=0.157989,0.154434,0.096702 position=1.94156,1.49268,2.71609 w=-2.35481
voronoi_texture scale=-0.69 dimensions=4D vector=-1.37,2.84,2.52 w=-1.42 feature=f2 metric=euclidean -> distance=0.805158 color=0.688631,0.669805,0.853198 position=-0.998016,3.37709,1.66203 w=-0.974249
voronoi_texture scale=-1.12 dimensions=4D vector=-2.37,-0.63,-1.55 w=1.36 feature=f2 metric=euclidean use_normalize=0 randomness=0.50 detail=2.16 roughness=0.48 lacunarity=1.81 -> distance=1.36847 color=1.13032,1.00239,0.624537 position=-2.14907,-0.482665,-1.39437 w=1.47657
voronoi_texture scale=-1.10 dimensions=4D vector=0.95,2.58,-2.90 w=0.73 feature=f2 metric=manhattan -> distance=0.912944 color=0.924746,0.815941,0.754675 position=0.977503,2.8946,-2.50425 w=0.822096
voronoi_texture scale=-0.65 dimensions=4D vector=-2.94,0.20,2.52 w=1.37 feature=f2 metric=manhattan use_normalize=0 randomness=0.74 detail=1.14 roughness=0.24 lacunarity=1.52 -> distance=1.73845 color=0.907331,0.383619,0.760078 position=-3.82353,1.08659,2.43669 w=1.47891
voronoi_texture scale=2.29 dimensions=4D vector=-2.42,-0.56,-2.26 w=0.39 feature=f2 metric=chebychev -> distance=0.587865 color=0.102452,0.432736,0.92605 position=-2.57535,-0.684395,-2.2157 w=0.13329
voronoi_texture scale=2.83 dimensions=4D vector=-2.93,2.61,0.34 w=-0.55 feature=f2 metric=chebychev use_normalize=0 randomness=0.71 detail=2.05 roughness=0.80 lacunarity=2.04 -> distance=1.37582 color=1.15501,1.33298,1.81498 position=-2.85834,2.60941,0.364102 w=-0.521711
voronoi_texture scale=-1.24 dimensions=4D vector=-0.53,0.87,1.73 w=-0.19 feature=f2 metric=minkowski exponent=0.86 -> distance=1.25806 color=0.965028,0.837532,0.160807 position=-0.778248,0.937474,2.28967 w=-0.192275
voronoi_texture scale=2.29 dimensions=4D vector=1.87,0.57,1.45 w=-2.79 feature=f2 metric=minkowski exponent=0.86 use_normalize=0 randomness=0.40 detail=2.82 roughness=0.40 lacunarity=2.05 -> distance=2.58462 color=0.496002,0.88141,0.606524 position=1.85892,0.518515,1.43689 w=-2.60832
voronoi_texture scale=2.37 dimensions=4D vector=2.56,0.34,2.80 w=-2.25 feature=smooth_f1 metric=euclidean smoothness=0.65 -> distance=0.789679 color=0.487765,0.382538,0.323689 position=2.50463,0.251946,2.6924 w=-2.20295
voronoi_texture scale=-0.06 dimensions=4D vector=-2.53,0.53,0.70 w=-1.44 feature=smooth_f1 metric=euclidean smoothness=0.65 use_normalize=1 randomness=0.94 detail=0.97 roughness=0.52 lacunarity=1.87 -> distance=0.375936 color=0.327029,0.731522,0.632226 position=-3.56366,3.7576,-3.15544 w=-1.21095
voronoi_texture scale=1.78 dimensions=4D vector=-1.47,-2.95,-2.28 w=1.03 feature=smooth_f1 metric=manhattan smoothness=0.04 -> distance=1.29216 color=0.104608,0.658269,0.40928 position=-1.62662,-3.00097,-2.57906 w=0.810722
voronoi_texture scale=-2.75 dimensions=4D vector=-2.36,2.68,-0.21 w=1.69 feature=smooth_f1 metric=manhattan smoothness=0.04 use_normalize=1 randomness=0.41 detail=1.90 roughness=0.39 lacunarity=1.41 -> distance=0.434903 color=0.463077,0.706422,0.827235 position=-2.31521,2.58241,-0.214444 w=1.73005
voronoi_texture scale=-0.66 dimensions=4D vector=-2.12,-0.92,-2.70 w=1.79 feature=smooth_f1 metric=chebychev smoothness=0.10 -> distance=0.618845 color=0.791151,0.102581,0.163155 position=-1.19871,-0.155425,-1.76236 w=0.86733
voronoi_texture scale=-0.06 dimensions=4D vector=1.76,0.74,-1.66 w=0.22 feature=smooth_f1 metric=chebychev smoothness=0.10 use_normalize=0 randomness=0.81 detail=1.74 roughness=0.28 lacunarity=1.38 -> distance=0.632197 color=0.301505,1.10848,0.964552 position=-2.7373,4.93335,-8.75696 w=3.11776
voronoi_texture scale=1.85 dimensions=4D vector=1.01,-1.04,2.14 w=2.58 feature=smooth_f1 metric=minkowski exponent=2.96 smoothness=1.13 -> distance=0.39694 color=0.309107,0.442867,0.0999487 position=0.963619,-1.05525,2.03616 w=2.48798
voronoi_texture scale=-2.48 dimensions=4D vector=-2.70,-2.91,0.45 w=-2.40 feature=smooth_f1 metric=minkowski exponent=2.96 smoothness=1.13 use_normalize=1 randomness=0.88 detail=1.19 roughness=0.56 lacunarity=2.20 -> distance=0.208094 color=0.324617,0.434015,0.373818 position=-2.65718,-2.86247,0.482531 w=-2.36924
voronoi_texture scale=0.87 dimensions=4D vector=1.55,-1.47,-0.70 w=1.87 feature=distance_to_edge -> distance=0.0793886
voronoi_texture scale=1.47 dimensions=4D vector=-1.16,0.99,-2.25 w=0.01 feature=distance_to_edge use_normalize=0 randomness=0.82 detail=1.65 roughness=0.61 lacunarity=1.93 -> distance=0.0578646
voronoi_texture scale=-1.73 dimensions=4D vector=1.03,-1.35,-0.76 w=1.56 feature=distance_to_edge -> distance=0.00950035
voronoi_texture scale=-1.62 dimensions=4D vector=2.53,-2.15,-1.66 w=0.69 feature=distance_to_edge use_normalize=0 randomness=0.56 detail=2.13 roughness=0.27 lacunarity=1.65 -> distance=0.108752
voronoi_texture scale=0.09 dimensions=4D vector=0.74,-2.33,-2.68 w=-1.23 feature=distance_to_edge -> distance=0.02221
voronoi_texture scale=-0.92 dimensions=4D vector=-1.81,-1.75,2.02 w=-1.55 feature=distance_to_edge use_normalize=1 randomness=0.55 detail=0.38 roughness=0.67 lacunarity=1.64 -> distance=0.201958
voronoi_texture scale=-0.44 dimensions=4D vector=-2.46,1.80,-1.34 w=-1.68 feature=n_sphere_radius -> radius=0.354968
voronoi_texture scale=1.78 dimensions=4D vector=-2.15,1.00,1.94 w=1.00 feature=n_sphere_radius use_normalize=0 randomness=1.00 detail=2.32 roughness=0.30 lacunarity=2.15 -> radius=0.385335
voronoi_texture scale=-0.11 dimensions=4D vector=-1.49,1.53,-2.81 w=-1.46 feature=n_sphere_radius -> radius=0.4727
voronoi_texture scale=2.03 dimensions=4D vector=1.68,0.22,-0.95 w=2.46 feature=n_sphere_radius use_normalize=0 randomness=0.45 detail=1.10 roughness=0.69 lacunarity=1.52 -> radius=0.390627
voronoi_texture vector=-1.95,-1.79,0.86 randomness=0 -> distance=0.393701 color=0.71072,0.325254,0.76552 position=-2,-1.8,0.8
voronoi_texture vector=-1.62,-0.44,-0.79 randomness=3 -> distance=0.266021 color=0.0124456,0.00597959,0.175281 position=-1.59751,-0.398804,-0.764944
voronoi_texture vector=2.92,1.52,1.60 scale=0 -> distance=0.352118 color=0.0390577,0.337083,0.0940027 position=0
voronoi_texture vector=-2.37,-2.97,-0.65 detail=2 roughness=0 -> distance=0.220776 color=0.0207169,0.324569,0.71059 position=-2.39586,-2.93509,-0.657882
voronoi_texture vector=0.44,1.11,-0.54 detail=2 roughness=2 -> distance=1.56209 color=0.744613,1.72169,1.59263 position=0.427762,1.1393,-0.547225
voronoi_texture vector=3.00,1.74,-1.46 feature=smooth_f1 smoothness=0 -> distance=0.612088 color=0.331831,0.192816,0.61453 position=3.06637,1.63856,-1.47709
voronoi_texture vector=-0.58,0.69,1.64 use_normalize=1 -> distance=0.455092 color=0.40403,0.544136,0.921132 position=-0.519194,0.708827,1.78423
wave_texture vector=2.29,1.64,1.30 scale=-2.36 profile=sine bands_direction=x -> fac=0.353638
wave_texture vector=-0.46,0.73,-2.59 scale=-2.08 profile=saw bands_direction=x -> fac=0.0455892
wave_texture vector=1.70,2.52,2.41 scale=0.96 profile=tri bands_direction=x -> fac=0.389629
wave_texture vector=-2.17,1.94,0.09 scale=-0.14 profile=sine bands_direction=y distortion=0.94 detail=3.87 detail_scale=1.56 detail_roughness=0.86 phase=-1.24 -> fac=0.018403
wave_texture vector=0.45,-0.02,-1.41 scale=-1.26 profile=saw bands_direction=y distortion=-1.00 detail=1.28 detail_scale=0.56 detail_roughness=0.31 phase=2.51 -> fac=0.467161
wave_texture vector=2.33,1.32,2.37 scale=-0.70 profile=tri bands_direction=y -> fac=0.117646
wave_texture vector=-0.51,-2.35,0.71 scale=1.21 profile=sine bands_direction=z -> fac=0.548303
wave_texture vector=-1.55,-2.50,-0.99 scale=0.92 profile=saw bands_direction=z -> fac=0.10084
wave_texture vector=-1.74,1.75,-1.26 scale=-2.01 profile=tri bands_direction=z -> fac=0.12302
wave_texture vector=-1.27,2.93,-2.70 scale=-1.63 profile=sine bands_direction=diagonal distortion=-0.02 detail=3.48 detail_scale=1.08 detail_roughness=0.91 phase=-2.33 -> fac=0.734713
wave_texture vector=1.78,-0.57,0.93 scale=1.68 profile=saw bands_direction=diagonal -> fac=0.721937
wave_texture vector=-0.49,-0.63,-1.47 scale=-2.99 profile=tri bands_direction=diagonal -> fac=0.650221
wave_texture vector=-1.17,-1.22,-2.68 scale=-1.95 profile=sine wave_type=rings rings_direction=x distortion=-1.44 detail=0.34 detail_scale=1.24 detail_roughness=0.76 phase=1.17 -> fac=0.979299
wave_texture vector=-1.22,1.36,-0.96 scale=-1.46 profile=saw wave_type=rings rings_direction=x -> fac=0.736356
wave_texture vector=1.33,-1.68,-0.56 scale=-2.89 profile=tri wave_type=rings rings_direction=x -> fac=0.581093
wave_texture vector=1.44,1.68,0.92 scale=-1.85 profile=sine wave_type=rings rings_direction=y -> fac=0.0382494
wave_texture vector=-1.85,0.57,1.92 scale=-1.52 profile=saw wave_type=rings rings_direction=y distortion=-2.45 detail=1.81 detail_scale=1.09 detail_roughness=0.85 phase=0.99 -> fac=0.0317154
wave_texture vector=0.47,-1.35,0.85 scale=1.64 profile=tri wave_type=rings rings_direction=y -> fac=0.140791
wave_texture vector=-2.02,0.87,0.65 scale=-0.67 profile=sine wave_type=rings rings_direction=z distortion=0.22 detail=0.09 detail_scale=0.44 detail_roughness=0.17 phase=-1.07 -> fac=0.995072
wave_texture vector=-0.02,-0.38,2.71 scale=-0.80 profile=saw wave_type=rings rings_direction=z distortion=-1.73 detail=1.05 detail_scale=0.08 detail_roughness=0.03 phase=-2.08 -> fac=0.598248
wave_texture vector=-2.08,0.48,-2.15 scale=-2.63 profile=tri wave_type=rings rings_direction=z distortion=0.70 detail=1.15 detail_scale=0.56 detail_roughness=0.86 phase=-0.10 -> fac=0.295895
wave_texture vector=2.06,1.98,1.07 scale=-0.03 profile=sine wave_type=rings rings_direction=spherical distortion=-2.55 detail=1.97 detail_scale=0.91 detail_roughness=0.31 phase=-1.39 -> fac=0.00516772
wave_texture vector=-0.08,-1.84,-0.40 scale=-0.65 profile=saw wave_type=rings rings_direction=spherical -> fac=0.899419
wave_texture vector=1.23,-2.26,2.24 scale=-2.69 profile=tri wave_type=rings rings_direction=spherical -> fac=0.421539
magic_texture depth=0 vector=-2.19,7.97,1.14 scale=-0.63 distortion=-1.55 -> color=0.207484,0.27614,0.355738 fac=0.279787
magic_texture depth=1 vector=0.07,3.24,4.73 scale=-0.76 distortion=-1.08 -> color=0.119801,0.82108,0.815799 fac=0.58556
magic_texture depth=2 vector=8.51,1.03,-8.91 scale=-0.43 distortion=0.75 -> color=0.079846,0.872052,0.998261 fac=0.650053
magic_texture depth=3 vector=5.98,-8.02,-3.39 scale=0.36 distortion=-0.47 -> color=0.275968,0.983587,0.706568 fac=0.655374
magic_texture depth=4 vector=-6.71,3.92,1.61 scale=-0.46 distortion=0.74 -> color=0.68937,0.998367,0.466266 fac=0.718001
magic_texture depth=5 vector=5.59,-7.69,-5.52 scale=0.53 distortion=-1.12 -> color=0.997657,0.629817,0.637724 fac=0.755066
magic_texture depth=6 vector=1.84,-5.10,-1.93 scale=0.70 distortion=-1.62 -> color=0.720142,0.194895,0.945061 fac=0.620033
magic_texture depth=7 vector=-5.88,-7.84,-0.03 scale=-0.59 distortion=-0.61 -> color=0.0161913,0.990832,0.216083 fac=0.407702
magic_texture depth=8 vector=3.29,-4.60,-5.59 scale=0.23 distortion=0.02 -> color=0.000397921,0.999899,0.500048 fac=0.500115
magic_texture depth=9 vector=8.27,0.87,8.39 scale=0.98 distortion=1.24 -> color=0.698581,0.988638,0.997626 fac=0.894948
magic_texture depth=10 vector=4.53,1.33,-2.30 scale=-0.84 distortion=1.47 -> color=0.953775,0.0128013,0.996072 fac=0.654216
magic_texture depth=0 vector=0.51,-5.77,1.21 scale=-0.13 distortion=0 -> color=0.0126148,0.344523,0.0145403 fac=0.123893
magic_texture depth=3 vector=1.02,1.36,1.08 scale=0.86 distortion=0 -> color=0.5 fac=0.5
gradient_texture gradient_type=linear vector=0.33,0.07,0.53 -> fac=0.33
gradient_texture gradient_type=linear vector=-0.3,-0.2,0 -> fac=0
gradient_texture gradient_type=linear vector=1.5,2,0 -> fac=1
gradient_texture gradient_type=linear vector=0,0,0 -> fac=0
gradient_texture gradient_type=quadratic vector=0.44,0.22,0.27 -> fac=0.1936
gradient_texture gradient_type=quadratic vector=-0.3,-0.2,0 -> fac=0
gradient_texture gradient_type=quadratic vector=1.5,2,0 -> fac=1
gradient_texture gradient_type=quadratic vector=0,0,0 -> fac=0
gradient_texture gradient_type=easing vector=0.34,0.24,0.40 -> fac=0.268192
gradient_texture gradient_type=easing vector=-0.3,-0.2,0 -> fac=0
gradient_texture gradient_type=easing vector=1.5,2,0 -> fac=1
gradient_texture gradient_type=easing vector=0,0,0 -> fac=0
gradient_texture gradient_type=diagonal vector=0.60,0.03,0.55 -> fac=0.315
gradient_texture gradient_type=diagonal vector=-0.3,-0.2,0 -> fac=0
gradient_texture gradient_type=diagonal vector=1.5,2,0 -> fac=1
gradient_texture gradient_type=diagonal vector=0,0,0 -> fac=0
gradient_texture gradient_type=radial vector=0.59,0.52,0.28 -> fac=0.614976
gradient_texture gradient_type=radial vector=-0.3,-0.2,0 -> fac=0.0935835
gradient_texture gradient_type=radial vector=1.5,2,0 -> fac=0.647584
gradient_texture gradient_type=radial vector=0,0,0 -> fac=0.5
gradient_texture gradient_type=quadratic_sphere vector=0.40,0.28,0.22 -> fac=0.215725
gradient_texture gradient_type=quadratic_sphere vector=-0.3,-0.2,0 -> fac=0.408888
gradient_texture gradient_type=quadratic_sphere vector=1.5,2,0 -> fac=0
gradient_texture gradient_type=quadratic_sphere vector=0,0,0 -> fac=0.999998
gradient_texture gradient_type=spherical vector=0.09,0.12,0.29 -> fac=0.673502
gradient_texture gradient_type=spherical vector=-0.3,-0.2,0 -> fac=0.639444
gradient_texture gradient_type=spherical vector=1.5,2,0 -> fac=0
gradient_texture gradient_type=spherical vector=0,0,0 -> fac=0.999999
brick_texture vector=-1.64,-0.45,-1.71 offset=0.28 offset_frequency=1 squash=0.69 squash_frequency=1 mortar_size=0.03 mortar_smooth=1 brick_width=0.713 row_height=0.317 bias=-0.25 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=1,0,0 fac=0
brick_texture vector=1.48,0.73,-0.43 offset=0.84 offset_frequency=2 squash=1.58 squash_frequency=2 mortar_size=0.02 mortar_smooth=1 brick_width=0.713 row_height=0.317 bias=-0.27 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.492896,0.507104,0 fac=0
brick_texture vector=1.43,2.68,2.60 offset=1.00 offset_frequency=2 squash=0.99 squash_frequency=1 mortar_size=0.06 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=0.00 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.436241,0.563759,0 fac=0
brick_texture vector=0.87,1.00,-0.66 offset=0.02 offset_frequency=2 squash=1.89 squash_frequency=2 mortar_size=0.05 mortar_smooth=0.4 brick_width=0.713 row_height=0.317 bias=-0.28 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.782336,0.217664,0 fac=0
brick_texture vector=0.88,-1.11,2.86 offset=0.24 offset_frequency=1 squash=1.34 squash_frequency=1 mortar_size=0.10 mortar_smooth=1 brick_width=0.713 row_height=0.317 bias=0.23 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.0196329,0.980367,0 fac=0
brick_texture vector=0.02,1.15,0.07 offset=0.91 offset_frequency=2 squash=1.76 squash_frequency=1 mortar_size=0.05 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=-0.15 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0,0,1 fac=1
brick_texture vector=2.78,2.72,-1.99 offset=0.07 offset_frequency=2 squash=1.76 squash_frequency=2 mortar_size=0.02 mortar_smooth=1 brick_width=0.713 row_height=0.317 bias=-0.05 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.486241,0.513759,0 fac=0
brick_texture vector=1.83,0.68,1.85 offset=0.20 offset_frequency=3 squash=1.01 squash_frequency=3 mortar_size=0.03 mortar_smooth=0.4 brick_width=0.713 row_height=0.317 bias=0.20 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.238712,0.761288,0 fac=0
brick_texture vector=-2.47,0.17,-1.93 offset=0.24 offset_frequency=1 squash=0.92 squash_frequency=3 mortar_size=0.10 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=0.07 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0,0,1 fac=1
brick_texture vector=-1.08,1.00,1.48 offset=0.54 offset_frequency=2 squash=1.58 squash_frequency=3 mortar_size=0.00 mortar_smooth=1 brick_width=0.713 row_height=0.317 bias=0.25 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.598357,0.401643,0 fac=0
brick_texture vector=-0.80,-1.29,0.51 offset=0.45 offset_frequency=3 squash=0.79 squash_frequency=2 mortar_size=0.05 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=0.22 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.304771,0.695229,0 fac=0
brick_texture vector=-1.96,1.41,2.63 offset=0.37 offset_frequency=3 squash=0.51 squash_frequency=2 mortar_size=0.08 mortar_smooth=0.4 brick_width=0.713 row_height=0.317 bias=-0.12 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0,0,1 fac=1
brick_texture vector=1.24,0.61,-1.05 offset=0.22 offset_frequency=2 squash=1.87 squash_frequency=1 mortar_size=0.10 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=0.28 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0,1,0 fac=0
brick_texture vector=1.31,-1.50,2.46 offset=0.71 offset_frequency=2 squash=1.70 squash_frequency=3 mortar_size=0.09 mortar_smooth=0.4 brick_width=0.713 row_height=0.317 bias=0.28 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.458062,0.541938,0 fac=0
brick_texture vector=-0.48,-1.51,0.11 offset=0.01 offset_frequency=2 squash=1.02 squash_frequency=2 mortar_size=0.00 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=-0.12 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.589981,0.410019,0 fac=0
brick_texture vector=2.54,-2.11,2.56 offset=0.44 offset_frequency=2 squash=0.52 squash_frequency=1 mortar_size=0.10 mortar_smooth=0.4 brick_width=0.713 row_height=0.317 bias=0.13 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.535093,0.279602,0.185306 fac=0.185306
brick_texture vector=2.23,-2.07,-2.20 offset=0.89 offset_frequency=2 squash=0.62 squash_frequency=3 mortar_size=0.10 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=0.03 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0,0,1 fac=1
brick_texture vector=1.13,-2.30,1.65 offset=0.14 offset_frequency=3 squash=1.60 squash_frequency=2 mortar_size=0.02 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=0.06 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.040067,0.959933,0 fac=0
brick_texture vector=-0.26,1.30,1.28 offset=0.60 offset_frequency=2 squash=1.03 squash_frequency=1 mortar_size=0.07 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=-0.26 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.285777,0.714223,0 fac=0
brick_texture vector=-0.15,2.85,-2.95 offset=0.31 offset_frequency=1 squash=1.09 squash_frequency=2 mortar_size=0.08 mortar_smooth=0.4 brick_width=0.713 row_height=0.317 bias=-0.12 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0,0,1 fac=1
brick_texture vector=1.72,-1.53,1.27 offset=0.23 offset_frequency=1 squash=1.25 squash_frequency=1 mortar_size=0.01 mortar_smooth=0.4 brick_width=0.713 row_height=0.317 bias=-0.30 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.42731,0.57269,0 fac=0
brick_texture vector=1.34,-2.03,2.31 offset=0.80 offset_frequency=3 squash=1.43 squash_frequency=2 mortar_size=0.02 mortar_smooth=1 brick_width=0.713 row_height=0.317 bias=-0.13 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.0676377,0.148335,0.784027 fac=0.784027
brick_texture vector=0.22,1.76,1.24 offset=0.92 offset_frequency=2 squash=0.63 squash_frequency=3 mortar_size=0.02 mortar_smooth=0.4 brick_width=0.713 row_height=0.317 bias=0.18 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.163165,0.836835,0 fac=0
brick_texture vector=-1.89,2.25,-0.04 offset=0.43 offset_frequency=2 squash=1.91 squash_frequency=1 mortar_size=0.02 mortar_smooth=0 brick_width=0.713 row_height=0.317 bias=-0.09 color1=1,0,0 color2=0,1,0 mortar=0,0,1 -> color=0.686095,0.313905,0 fac=0
gabor_texture type=2D anisotropy=-1 vector=-0.26,-1.69,-2.59 scale=0.80 frequency=0.64 orientation_2d=-2.52 -> value=0.406517 phase=0.0911893 intensity=0.34488
gabor_texture type=2D anisotropy=0 vector=0.49,-0.42,0.72 scale=0.91 frequency=-0.05 orientation_2d=2.04 -> value=0.49987 phase=0.499947 intensity=0.776089
gabor_texture type=2D anisotropy=0.3 vector=0.16,-0.02,1.16 scale=-0.32 frequency=-0.96 orientation_2d=-0.53 -> value=0.499769 phase=0.497502 intensity=0.0294151
gabor_texture type=2D anisotropy=0.8 vector=-0.53,2.71,-2.16 scale=-1.33 frequency=1.54 orientation_2d=2.72 -> value=0.519976 phase=0.629717 intensity=0.054898
gabor_texture type=2D anisotropy=1 vector=2.06,-1.14,2.97 scale=-2.33 frequency=2.19 orientation_2d=-2.72 -> value=0.539281 phase=0.909508 intensity=0.145908
gabor_texture type=2D anisotropy=1 vector=-1.92,0.84,-0.29 scale=2.45 frequency=3.65 orientation_2d=-2.33 -> value=0.466736 phase=0.0892922 intensity=0.125037
gabor_texture type=2D anisotropy=2 vector=-2.15,1.83,-0.84 scale=-1.25 frequency=0.88 orientation_2d=-0.41 -> value=0.538065 phase=0.879341 intensity=0.110724
gabor_texture type=3D anisotropy=-1 vector=1.18,-1.60,-0.08 scale=0.54 frequency=3.50 orientation_3d=-2.47,-0.38,1.11 -> value=0.390682 phase=0.377169 intensity=0.313501
gabor_texture type=3D anisotropy=0 vector=-1.78,-2.89,-1.57 scale=1.26 frequency=1.63 orientation_3d=-0.83,0.12,-2.63 -> value=0.45228 phase=0.455503 intensity=0.34586
gabor_texture type=3D anisotropy=0.3 vector=-3.00,2.66,0.20 scale=-2.66 frequency=-0.22 orientation_3d=-0.54,-0.51,1.71 -> value=0.499773 phase=0.000912893 intensity=0.0791399
gabor_texture type=3D anisotropy=0.8 vector=-1.40,-0.84,2.92 scale=-2.17 frequency=0.28 orientation_3d=0.29,1.79,-2.15 -> value=0.443406 phase=0.048331 intensity=0.378524
gabor_texture type=3D anisotropy=1 vector=0.29,2.12,-0.25 scale=1.39 frequency=0.57 orientation_3d=2.84,-0.87,2.22 -> value=0.395283 phase=0.343934 intensity=0.252079
gabor_texture type=3D anisotropy=1 vector=-0.66,1.76,-0.11 scale=1.03 frequency=1.93 orientation_3d=2.58,1.05,1.45 -> value=0.649383 phase=0.874719 intensity=0.421775
gabor_texture type=3D anisotropy=2 vector=-2.56,-2.26,-2.94 scale=-0.18 frequency=-0.65 orientation_3d=1.12,-2.93,-2.37 -> value=0.500095 phase=0.500101 intensity=0.300075
gabor_texture type=3D vector=-1.72,-0.95,2.45 -> value=0.607582
gabor_texture vector=-1.29,-0.21,1.18 -> value=0.474797
)"
