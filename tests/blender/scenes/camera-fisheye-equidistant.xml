<cycles>
<include src="parts/gallery.xml" />
<camera width="32" height="24" camera_type="panorama" panorama_type="fisheye_equidistant"
  fisheye_fov="4.5" shift_y="0.1" />
<background transparent="true" />
</cycles>
