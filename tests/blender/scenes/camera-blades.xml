<cycles>
<include src="parts/sparks.xml" />
<camera width="32" height="24" fov="0.9" aperturesize="0.7" focaldistance="8" blades="3"
  bladesrotation="0.4" aperture_ratio="1.5" />
</cycles>
