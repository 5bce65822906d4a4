<cycles>
<include src="parts/wires.xml" />
<transform scale="2 2 1"><camera width="32" height="24" camera_type="orthograph" /></transform>
</cycles>
