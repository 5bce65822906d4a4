<cycles>
<include src="parts/sparks.xml" />
<camera width="32" height="24" fov="0.7" />
<film filter_type="blackman_harris" filter_width="7" />
</cycles>
