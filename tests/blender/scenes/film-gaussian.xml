<cycles>
<include src="parts/sparks.xml" />
<camera width="32" height="24" fov="0.7" />
<film filter_type="gaussian" filter_width="6" exposure="0.6" />
</cycles>
