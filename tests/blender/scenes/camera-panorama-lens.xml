<cycles>
<include src="parts/sparks.xml" />
<transform rotate="-90 0 1 0">
  <camera width="32" height="24" camera_type="panorama" panorama_type="fisheye_equidistant"
    fisheye_fov="1.6" aperturesize="0.7" focaldistance="7" blades="3" aperture_ratio="1.3" />
</transform>
</cycles>
