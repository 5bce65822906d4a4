<cycles>
<include src="parts/wires.xml" />
<camera width="64" height="32" camera_type="panorama" latitude_min="-1.2" latitude_max="1.2" />
</cycles>
