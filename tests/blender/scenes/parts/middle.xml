<cycles>
<transform translate="0 0 1.02"><include src="sphere.xml" /></transform>
</cycles>
