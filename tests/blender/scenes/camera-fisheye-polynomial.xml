<cycles>
<include src="parts/gallery.xml" />
<camera width="32" height="24" camera_type="panorama" panorama_type="fisheye_lens_polynomial"
  fisheye_fov="2.8" sensorwidth="36" sensorheight="27" fisheye_polynomial_k0="-0.01"
  fisheye_polynomial_k1="-0.06" fisheye_polynomial_k2="-0.001" fisheye_polynomial_k3="0.00002"
  fisheye_polynomial_k4="-0.000001" />
</cycles>
