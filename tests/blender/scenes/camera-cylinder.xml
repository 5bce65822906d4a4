<cycles>
<include src="parts/gallery.xml" />
<camera width="32" height="24" camera_type="panorama" panorama_type="panorama_central_cylindrical"
  central_cylindrical_range_u_min="-1" central_cylindrical_range_u_max="2.5"
  central_cylindrical_range_v_min="-0.8" central_cylindrical_range_v_max="1.4" />
</cycles>
