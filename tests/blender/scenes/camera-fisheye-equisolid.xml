<cycles>
<include src="parts/gallery.xml" />
<camera width="32" height="24" camera_type="panorama" panorama_type="fisheye_equisolid"
  fisheye_fov="3.5" fisheye_lens="11" sensorwidth="36" sensorheight="24" />
</cycles>
